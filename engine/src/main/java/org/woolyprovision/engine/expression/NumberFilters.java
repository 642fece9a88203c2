package org.woolyprovision.engine.expression;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Filters that give numbers. */
final class NumberFilters {
    // A double has no digits this far from the point.
    private static final int MOST_PLACES = 400;

    private NumberFilters() {}

    static void addTo(Library filters) {
        filters.add("int", "default? base?", NumberFilters::toInteger);
        filters.add("float", "default?", call -> {
            Double real = real(call.input());
            return real == null ? call.get("default", 0.0) : real;
        });
        filters.add("abs", "", call -> {
            double real = Types.real(call.input(), call.inputTitle());
            return Types.isWhole(call.input())
                    ? Arithmetic.signed(real < 0 ? "-" : "+", call.input())
                    : (Object) Math.abs(real);
        });
        filters.add("round", "precision? method?", NumberFilters::round);
        filters.add("sum", "attribute? start?", call -> {
            Object sum = call.get("start", 0L);
            for (Object item : call.inputItems()) {
                sum = Arithmetic.apply(sum, "+", Access.path(item, call.get("attribute")));
            }
            return sum;
        });
    }

    private static @Nullable Object toInteger(Call call) {
        if (Types.isWhole(call.input())) {
            return Types.whole(call.input(), call.inputTitle());
        }
        Long whole = call.input() instanceof String text ? NumberText.whole(text, call.whole("base", 10)) : null;
        if (whole != null) {
            return whole;
        }
        Double real = real(call.input());
        return real == null || real.isNaN() ? call.get("default", 0L) : (Object) Types.truncate(real);
    }

    private static @Nullable Double real(@Nullable Object value) {
        if (value instanceof String text) {
            return NumberText.real(text);
        }
        return Types.isNumber(value) ? Double.valueOf(Types.real(value, "a number")) : null;
    }

    private static Object round(Call call) {
        double value = Types.real(call.input(), call.inputTitle());
        int places = (int) Math.max(-MOST_PLACES, Math.min(MOST_PLACES, call.whole("precision", 0)));
        String method = call.choice("method", "common", "ceil", "floor");
        if (!method.equals("common")) {
            double scale = Math.pow(10, places);
            // Adding zero turns -0.0 into 0.0: Python rounds to an integer here, which has no such sign.
            return (method.equals("ceil") ? Math.ceil(value * scale) : Math.floor(value * scale)) / scale + 0.0;
        } else if (Types.isWhole(call.input())) {
            BigDecimal whole = BigDecimal.valueOf(Types.whole(call.input(), call.inputTitle()));
            return Types.narrow(whole.setScale(places, RoundingMode.HALF_EVEN).toBigInteger());
        }
        return Double.isFinite(value)
                ? Math.copySign(
                        new BigDecimal(value)
                                .setScale(places, RoundingMode.HALF_EVEN)
                                .doubleValue(),
                        value)
                : value;
    }
}
