package org.woolyprovision.engine.expression;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;

/** A Jinja expression without braces, as {@code when:} takes it. Immutable, and safe to share between threads. */
public final class Expression {
    private static final Pattern ALL_TEMPLATE = Pattern.compile("(?s)\\s*\\{[{%#].*[}%#]}\\s*");

    private final String source;
    private final Span whole;
    private final Node root;

    private Expression(String source, Source parsed) {
        this.source = source;
        this.whole = parsed.span(0, parsed.text().length());
        this.root = whole.locate(() -> ALL_TEMPLATE.matcher(source).matches() ? template(parsed) : expression(parsed));
    }

    private static Node expression(Source parsed) {
        Tokens tokens = Lexer.expression(parsed);
        Node node = new ExpressionParser(tokens, true).expression();
        tokens.expectEnd();
        tokens.throwPostponed();
        boolean changesValues = tokens.mention(Draft.CHANGING);
        return context -> {
            if (changesValues) {
                context.evaluation().startDrafting();
            }
            return node.evaluate(context);
        };
    }

    /** Ansible evaluates a text result once more. We cannot, since the text may have come from a host. */
    private static Node template(Source parsed) {
        Template template = Template.parse(parsed.text().strip(), parsed.where());
        return context -> {
            Object result = template.evaluate(context.scope());
            if (result instanceof String) {
                throw new InputException(
                        "this template gives text, which is not evaluated again",
                        "this is an expression already: write it without braces");
            }
            return result;
        };
    }

    /** Parses {@code text}; throws an InputException for bad syntax, and for a filter or test that we do not have. */
    public static Expression parse(String text, SourceRange where) {
        return new Expression(text, Source.inline(text, where));
    }

    public String source() {
        return source;
    }

    public @Nullable Object evaluate(Scope scope) {
        return whole.evaluate(
                () -> Results.withoutOmitted(Results.finish(root.value(Context.of(scope, Includes.NONE)))));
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
