package org.woolyprovision.engine.expression;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.Warnings;

/** Filters for values of any type. */
final class GeneralFilters {
    private static final Set<String> TRUE_WORDS = Set.of("yes", "on", "true", "1");
    private static final Set<String> FALSE_WORDS = Set.of("no", "off", "false", "0", "");

    private GeneralFilters() {}

    static void addTo(Library filters) {
        filters.addTakingUndefined("default d", "default_value? boolean?", GeneralFilters::orDefault);
        filters.addTakingUndefined("mandatory", "msg?", GeneralFilters::mandatory);
        filters.addTakingUndefined("ternary", "true_val false_val none_val?", GeneralFilters::ternary);
        filters.add("bool", "", GeneralFilters::toBoolean);
        filters.add("string", "", Call::text);
        filters.add("pprint", "", call -> PrettyPrint.of(call.input()));
        filters.add(
                "attr",
                "name",
                call -> call.input() instanceof Map
                                && !(call.input() instanceof Internal.Namespace
                                        || call.input() instanceof Internal.Loop)
                        ? Undefined.because("a mapping's keys are not attributes", "write MAPPING[KEY]")
                        : Access.item(call.input(), call.string("name")));
        filters.add("type_debug", "", call -> pythonType(call.input()));
    }

    private static @Nullable Object orDefault(Call call) {
        if (call.has("boolean") && !(call.get("boolean") instanceof Boolean)) {
            throw Types.mismatch(
                    "the second argument of " + call.builtin().title(), "true or false", call.get("boolean"));
        }
        boolean replace = (call.input() instanceof Undefined && !Undefined.isBlank(call.input()))
                || (call.flag("boolean") && !Types.isTruthy(call.input()));
        return replace ? call.get("default_value", "") : call.input();
    }

    private static @Nullable Object mandatory(Call call) {
        if (call.input() instanceof Undefined undefined) {
            Diagnostic cause = undefined.exception().diagnostics().get(0);
            String summary = call.get("msg") == null
                    ? "a mandatory value is missing: " + cause.summary()
                    : Values.text(call.get("msg"));
            throw new InputException(new Diagnostic(summary, cause.source(), cause.remedy()));
        }
        return call.input();
    }

    private static @Nullable Object ternary(Call call) {
        if (call.input() == null && call.get("none_val") != null) {
            return call.get("none_val");
        }
        return call.get(Types.isTruthy(call.input()) ? "true_val" : "false_val");
    }

    private static boolean toBoolean(Call call) {
        if (call.input() instanceof Double number) {
            return number == 1;
        }
        boolean isScalar = call.input() instanceof String || Types.isWhole(call.input());
        String word = isScalar ? call.text().toLowerCase(Locale.ROOT) : "";
        if (!TRUE_WORDS.contains(word) && !FALSE_WORDS.contains(word)) {
            Warnings.note("the filter \"bool\" got " + Types.describe(call.input())
                    + " that is neither true nor false, and gives false; \"is truthy\" takes any value");
        }
        return TRUE_WORDS.contains(word);
    }

    private static String pythonType(@Nullable Object value) {
        String name = Values.typeName(value);
        return switch (name) {
            case "null" -> "NoneType";
            case "boolean" -> "bool";
            case "integer" -> "int";
            case "string" -> "str";
            case "mapping" -> "dict";
            case "time" -> "datetime";
            case "duration" -> "timedelta";
            default -> value instanceof Internal.Tuple ? "tuple" : name;
        };
    }
}
