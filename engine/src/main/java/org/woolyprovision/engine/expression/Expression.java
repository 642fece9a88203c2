package org.woolyprovision.engine.expression;

import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.SourceRange;

/** A Jinja expression without braces, as {@code when:} takes it. Immutable, and safe to share between threads. */
public final class Expression {
    private final String source;
    private final Span whole;
    private final Node root;

    private Expression(String source, Source parsed) {
        this.source = source;
        this.whole = parsed.span(0, parsed.text().length());
        this.root = whole.locate(() -> {
            Tokens tokens = Lexer.expression(parsed);
            Node node = new ExpressionParser(tokens).expression();
            tokens.expectEnd();
            return node;
        });
    }

    /** Parses {@code text}; throws an InputException for bad syntax, and for a filter or test that we do not have. */
    public static Expression parse(String text, SourceRange where) {
        return new Expression(text, Source.inline(text, where));
    }

    public String source() {
        return source;
    }

    public @Nullable Object evaluate(Scope scope) {
        return whole.evaluate(() -> Results.finish(root.value(Context.of(scope))));
    }

    /** Evaluates a condition, which must give true or false. */
    public boolean test(Scope scope) {
        Object result = evaluate(scope);
        if (result instanceof Boolean answer) {
            return answer;
        }
        throw whole.error(
                "a condition must be true or false, and this one is " + Types.describe(result),
                "compare it (\"x != ''\", \"x | length > 0\"), or add \"| bool\" for text such as \"yes\"");
    }

    @Override
    public String toString() {
        return source;
    }
}
