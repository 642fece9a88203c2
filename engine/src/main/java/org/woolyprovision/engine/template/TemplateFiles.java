package org.woolyprovision.engine.template;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Template;

/** Reads and renders template files, on the default file system or in a zip. */
public final class TemplateFiles {
    private static final Map<Path, Parsed> PARSED = new ConcurrentHashMap<>();

    private record Parsed(TemplateText text, Function<Scope, String> renderer) {}

    private TemplateFiles() {}

    /**
     * Renders {@code file}: by FreeMarker if its name ends in {@code .ftl}, otherwise by Jinja.
     *
     * @throws InputException if the file cannot be read, or is wrong for these variables
     */
    public static String render(Path file, Scope scope) {
        return parsed(file).renderer().apply(new TemplateScope(scope));
    }

    /** Throws the InputException that reading and parsing {@code file} gives, if any. Needs no variables. */
    public static void check(Path file) {
        parsed(file);
    }

    /** Reading is cheap and parsing is not, so the content decides whether what was parsed before still holds. */
    private static Parsed parsed(Path file) {
        TemplateText text = TemplateText.read(file);
        return PARSED.compute(
                file, (path, known) -> known != null && known.text().equals(text) ? known : parse(text));
    }

    private static Parsed parse(TemplateText text) {
        if (text.name().endsWith(".ftl")) {
            return new Parsed(text, FreeMarkerTemplate.parse(text)::render);
        }
        return new Parsed(text, Template.parseFile(text.content(), text.name())::render);
    }
}
