package org.woolyprovision.engine.expression;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;

/** Text with Jinja markup that the user wrote, parsed once. Immutable, and safe to share between threads. */
public final class Template {
    private final String source;
    private final Span whole;
    private @Nullable Function<Scope, @Nullable Object> deferred;
    private final List<Statement> body;
    private final int finalNewlines;

    private Template(String source, Source parsed) {
        this.source = source;
        this.whole = parsed.span(0, parsed.text().length());
        this.body = whole.locate(() -> new TemplateParser(Lexer.template(parsed)).template());
        this.finalNewlines = finalNewlines(parsed.text());
    }

    /**
     * Parses a string of a playbook or a variable file. YAML has read its backslashes already, so inside
     * <code>{{ }}</code> they stand for themselves.
     *
     * @throws InputException for bad syntax, and for a filter, test or statement that we do not have
     */
    public static Template parse(String text, SourceRange where) {
        return new Template(text, Source.inline(text, where));
    }

    /** A value that is worked out each time that it is used. {@code source} stands for it in messages. */
    public static Template deferred(String source, SourceRange where, Function<Scope, @Nullable Object> value) {
        Template template = parse(source, where);
        template.deferred = value;
        return template;
    }

    /** Parses the whole content of a template file, in whose string literals a backslash starts an escape. */
    public static Template parseFile(String text, String fileName) {
        return new Template(text, Source.file(text, fileName));
    }

    /** Whether {@code text} is anything but literal text. */
    public static boolean hasMarkup(String text) {
        return text.contains("{{") || text.contains("{%") || text.contains("{#");
    }

    public String source() {
        return source;
    }

    /** The result: a lone piece of output keeps its type, several are joined as text, and none at all gives null. */
    public @Nullable Object evaluate(Scope scope) {
        if (deferred != null) {
            return deferred.apply(scope);
        }
        return whole.evaluate(() -> {
            Object result = Statement.capture(body, Context.of(scope));
            return result instanceof String text ? withFinalNewlines(text) : result;
        });
    }

    /** The result as the content of a file. */
    public String render(Scope scope) {
        Object result = evaluate(scope);
        return result == null ? "" : whole.locate(() -> Values.text(result));
    }

    /** Jinja drops the last newline and those after a tag; Ansible puts back as many as the source ends with. */
    private String withFinalNewlines(String text) {
        return text + "\n".repeat(Math.max(0, finalNewlines - finalNewlines(text)));
    }

    private static int finalNewlines(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == '\n') {
            end--;
        }
        return text.length() - end;
    }

    @Override
    public String toString() {
        return source;
    }
}
