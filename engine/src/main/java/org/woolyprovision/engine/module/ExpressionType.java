package org.woolyprovision.engine.module;

import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Expression;
import org.woolyprovision.engine.expression.Values;

/** An {@link Evaluated}. Only text that the user wrote is parsed: a variable's value may have come from a host. */
final class ExpressionType implements ArgumentType {
    /** A variable with keys and indexes. It calls nothing, so a template may give it. */
    private static final Pattern PATH = Pattern.compile(
            "[A-Za-z_]\\w*+(?:\\.\\w++|\\[(?:-?\\d++|'[^'\\\\{]*+'|\"[^\"\\\\{]*+\"|[A-Za-z_]\\w*+)])*+");

    @Override
    public String description() {
        return "expression";
    }

    @Override
    public Object prepare(Object raw, SourceRange where) {
        return raw instanceof String text ? Expression.parse(text, where) : raw;
    }

    @Override
    public Object convert(Object value, Binding binding) {
        if (binding.settled(value) instanceof Expression expression) {
            return new Evaluated(expression.source(), () -> expression.evaluate(binding.scope()));
        }
        if (value instanceof Boolean) {
            return new Evaluated(Values.text(value), () -> value);
        }
        if (value instanceof String text && PATH.matcher(text).matches()) {
            return convert(Expression.parse(text, new SourceRange("a template's result", 1, 1, 0, "")), binding);
        }
        throw new IllegalArgumentException(
                "expected an expression, written in place and without {{ }}; a template may only give a variable's name");
    }
}
