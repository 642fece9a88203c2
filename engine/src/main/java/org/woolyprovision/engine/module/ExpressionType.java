package org.woolyprovision.engine.module;

import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Expression;
import org.woolyprovision.engine.expression.Values;

/** An {@link Evaluated}. Only text that the user wrote is parsed: a variable's value may have come from a host. */
final class ExpressionType implements ArgumentType {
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
        throw new IllegalArgumentException("expected an expression, written in place and without {{ }}");
    }
}
