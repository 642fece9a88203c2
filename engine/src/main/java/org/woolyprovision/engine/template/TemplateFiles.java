package org.woolyprovision.engine.template;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Syntax;
import org.woolyprovision.engine.expression.Template;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.input.InputLog;
import org.woolyprovision.engine.secret.Secrets;

/** Reads and renders template files, on the default file system or in a zip. */
public final class TemplateFiles {
    private static final Map<Use, Parsed<Template>> JINJA = new ConcurrentHashMap<>();
    private static final Map<Path, Parsed<FreeMarkerTemplate>> FREEMARKER = new ConcurrentHashMap<>();

    private record Use(Path file, Syntax syntax, boolean included) {}

    private record Parsed<T>(TemplateText text, T template) {}

    private TemplateFiles() {}

    /** Renders {@code file} with the usual options. It can include the templates beside it. */
    public static String render(Path file, Scope scope) {
        return render(new TemplateRequest(file, file.toString(), List.of(), Syntax.USUAL, null), scope);
    }

    /**
     * Renders the file: by FreeMarker if its name ends in {@code .ftl}, otherwise by Jinja.
     *
     * @throws InputException if the file cannot be read, or is wrong for these variables
     */
    public static String render(TemplateRequest request, Scope scope) {
        Object result = evaluate(request, scope);
        String text = result == null ? "" : Values.text(result);
        if (TemplateText.isEncrypted(request.file())) {
            Secrets.addRendered(text);
        }
        return text;
    }

    /** As {@link #render}, where a Jinja template that prints one value gives it with its type. */
    public static @Nullable Object evaluate(TemplateRequest request, Scope scope) {
        Scope variables = new TemplateScope(scope, request);
        if (!isFreeMarker(request.file())) {
            return jinja(new Use(request.file(), request.syntax(), false))
                    .evaluate(variables, (name, syntax) -> included(request, name, syntax));
        } else if (!request.syntax().equals(Syntax.USUAL)) {
            throw new InputException(
                    "Jinja's options do not apply to the FreeMarker template " + request.name(), "remove them");
        }
        return freeMarker(request.file()).render(variables);
    }

    private static boolean isFreeMarker(Path file) {
        return file.toString().endsWith(".ftl");
    }

    /** As in Jinja, a name never leads above the folders, and one that starts with a slash is still below them. */
    private static Optional<Template> included(TemplateRequest request, String name, Syntax syntax) {
        if (List.of(name.split("/")).contains("..") || name.contains("\0")) {
            return Optional.empty();
        }
        for (Path folder : request.includeFolders()) {
            Path file = folder.resolve(name.replaceFirst("^/+", "")).normalize();
            if (!Files.isDirectory(file)) {
                // A file that appears here later would change the result too.
                InputLog.note(file);
            }
            if (Files.isRegularFile(file)) {
                return Optional.of(jinja(new Use(file, syntax, true)));
            }
        }
        return Optional.empty();
    }

    private static Template jinja(Use use) {
        return parsed(
                JINJA,
                use,
                use.file(),
                text -> use.included()
                        ? Template.parseIncluded(text.content(), text.name(), use.syntax())
                        : Template.parseFile(text.content(), text.name(), use.syntax()));
    }

    private static FreeMarkerTemplate freeMarker(Path file) {
        return parsed(FREEMARKER, file, file, FreeMarkerTemplate::parse);
    }

    /** Reading is cheap and parsing is not, so the content decides whether what was parsed before still holds. */
    private static <K, T> T parsed(Map<K, Parsed<T>> cache, K key, Path file, Function<TemplateText, T> parser) {
        TemplateText text = TemplateText.read(file);
        return cache.compute(
                        key,
                        (same, known) -> known != null && known.text().equals(text)
                                ? known
                                : new Parsed<>(text, parser.apply(text)))
                .template();
    }
}
