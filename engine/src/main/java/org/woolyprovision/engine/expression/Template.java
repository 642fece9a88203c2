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
    private final List<TemplateRun.Block> blocks;
    private final boolean changesValues;
    private final int finalNewlines;
    private final String newline;

    private Template(String source, Source parsed, Syntax given, boolean readsHeader) {
        this.source = source;
        this.whole = parsed.span(0, parsed.text().length());
        Syntax syntax = readsHeader ? given.withHeader(parsed) : given;
        Tokens tokens = Lexer.template(parsed, readsHeader ? Syntax.headerLength(parsed.text()) : 0, syntax);
        TemplateParser parser = new TemplateParser(tokens, syntax);
        this.body = whole.locate(parser::template);
        this.blocks = parser.blocks();
        this.changesValues = tokens.mention(Draft.CHANGING);
        this.finalNewlines = finalNewlines(parsed.text());
        // Ansible's choice for the newlines that it puts back, whatever the header says.
        this.newline = given.text("newline_sequence");
    }

    /**
     * Parses a string of a playbook or a variable file. YAML has read its backslashes already, so inside
     * <code>{{ }}</code> they stand for themselves.
     *
     * @throws InputException for bad syntax, and for a filter, test or statement that we do not have
     */
    public static Template parse(String text, SourceRange where) {
        return new Template(text, Source.inline(text, where), Syntax.USUAL, true);
    }

    /** A value that is worked out each time that it is used. {@code source} stands for it in messages. */
    public static Template deferred(String source, SourceRange where, Function<Scope, @Nullable Object> value) {
        Template template = parse(source, where);
        template.deferred = value;
        return template;
    }

    /** Parses the whole content of a template file, in whose string literals a backslash starts an escape. */
    public static Template parseFile(String text, String fileName) {
        return parseFile(text, fileName, Syntax.USUAL);
    }

    /** As {@link #parseFile(String, String)}, with options that a header may override. */
    public static Template parseFile(String text, String fileName, Syntax syntax) {
        // Ansible does not show Jinja a file without markup, so that keeps its newlines.
        return new Template(
                text,
                Source.file(text, fileName),
                syntax.marksUp(text) ? syntax : syntax.with("newline_sequence", "\n"),
                true);
    }

    /** Parses a file that another one uses. It has that one's options, and a header in it is text. */
    public static Template parseIncluded(String text, String fileName, Syntax syntax) {
        return new Template(text, Source.file(text, fileName), syntax, false);
    }

    /** Whether {@code text} is anything but literal text. */
    public static boolean hasMarkup(String text) {
        return text.contains("{{") || text.contains("{%") || text.contains("{#") || text.startsWith(Syntax.HEADER);
    }

    public String source() {
        return source;
    }

    /** The result: a lone piece of output keeps its type, several are joined as text, and none at all gives null. */
    public @Nullable Object evaluate(Scope scope) {
        return evaluate(scope, Includes.NONE);
    }

    /** As {@link #evaluate(Scope)}, for a template that may use others. */
    public @Nullable Object evaluate(Scope scope, Includes includes) {
        return Results.withoutOmitted(evaluateKeepingOmitted(scope, includes));
    }

    @Nullable
    Object evaluateKeepingOmitted(Scope scope, Includes includes) {
        if (deferred != null) {
            return deferred.apply(scope);
        }
        return whole.evaluate(() -> {
            Object result = Statement.capture(List.of(this::run), Context.of(scope, includes));
            return result instanceof String text ? withFinalNewlines(text) : result;
        });
    }

    /** The result as the content of a file. */
    public String render(Scope scope) {
        Object result = evaluate(scope);
        return result == null ? "" : whole.locate(() -> Values.text(result));
    }

    void run(Context top, Output output) {
        TemplateRun page = new TemplateRun(top, output);
        top.open(page);
        page.run(this);
    }

    List<Statement> body() {
        return body;
    }

    List<TemplateRun.Block> blocks() {
        return blocks;
    }

    boolean changesValues() {
        return changesValues;
    }

    /** Jinja drops the last newline and those after a tag; Ansible puts back as many as the source ends with. */
    private String withFinalNewlines(String text) {
        return text + newline.repeat(Math.max(0, finalNewlines - finalNewlines(text)));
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
