package org.woolyprovision.engine.expression;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** The tests that follow {@code is}. */
final class BuiltinTests {
    private BuiltinTests() {}

    static void addTo(Library tests) {
        tests.addTakingUndefined("defined", "", call -> !(call.input() instanceof Undefined));
        tests.addTakingUndefined("undefined", "", call -> call.input() instanceof Undefined);
        addTypes(tests);
        addComparisons(tests);
        addResults(tests);
        tests.add("filter", "", call -> call.input() instanceof String name && Library.FILTERS.has(name));
        tests.add("test", "", call -> call.input() instanceof String name && Library.TESTS.has(name));
        tests.add("nan isnan", "", call -> call.input() instanceof Double number && number.isNaN());
        tests.add("callable", "", call -> call.input() instanceof Routine);
        tests.add("truthy", "convert_bool?", BuiltinTests::isTruthy);
        tests.add("falsy", "convert_bool?", call -> !isTruthy(call));
        tests.add("any", "", call -> call.inputItems().stream().anyMatch(Types::isTruthy));
        tests.add("all", "", call -> call.inputItems().stream().allMatch(Types::isTruthy));
        tests.add("lower", "", call -> StringMethods.isLower(call.text()));
        tests.add("upper", "", call -> StringMethods.isUpper(call.text()));
        tests.add("even", "", call -> leaves(call, 2L, 0));
        tests.add("odd", "", call -> leaves(call, 2L, 1));
        tests.add("divisibleby", "num", call -> leaves(call, call.get("num"), 0));
        tests.add("match", "pattern ignorecase? multiline?", call -> matches(call, "match"));
        tests.add("search", "pattern ignorecase? multiline?", call -> matches(call, "search"));
        tests.add(
                "regex",
                "pattern ignorecase? multiline? match_type?",
                call -> matches(call, call.choice("match_type", "search", "match", "fullmatch")));
        tests.add("version version_compare", "version operator? strict? version_type?", Versions::test);
    }

    private static void addTypes(Library tests) {
        tests.add("none", "", call -> call.input() == null);
        tests.add("boolean", "", call -> call.input() instanceof Boolean);
        tests.add("true", "", call -> call.input() instanceof Boolean flag && flag);
        tests.add("false", "", call -> call.input() instanceof Boolean flag && !flag);
        tests.add("number", "", call -> Types.isNumber(call.input()));
        tests.add("integer", "", call -> call.input() instanceof Number && Types.isWhole(call.input()));
        tests.add("float", "", call -> call.input() instanceof Number && !Types.isWhole(call.input()));
        tests.add("string", "", call -> call.input() instanceof String);
        tests.add("mapping", "", call -> call.input() instanceof Map);
        tests.add(
                "sequence iterable",
                "",
                call -> call.input() instanceof List || call.input() instanceof Map || call.input() instanceof String);
    }

    private static void addComparisons(Library tests) {
        Map.of("==", "eq equalto", "!=", "ne", "<", "lt lessthan", "<=", "le", ">", "gt greaterthan", ">=", "ge")
                .forEach((operator, names) -> tests.add(
                        operator + " " + names,
                        "other",
                        call -> Comparison.holds(call.input(), operator, call.get("other"))));
        tests.add("in", "seq", call -> Comparison.contains(call.get("seq"), call.input()));
        tests.add("contains", "value", call -> Comparison.contains(call.input(), call.get("value")));
        tests.add("subset issubset", "other", call -> includes(call.items("other"), call.inputItems()));
        tests.add("superset issuperset", "other", call -> includes(call.inputItems(), call.items("other")));
        tests.add("sameas", "other", call -> {
            if (call.get("other") != null && !(call.get("other") instanceof Boolean)) {
                throw call.error("is supported for true, false and none only", "compare other values with \"==\"");
            }
            return Objects.equals(call.get("other"), call.input());
        });
    }

    private static void addResults(Library tests) {
        tests.add("failed failure", "", call -> says(call, "failed"));
        tests.add("succeeded success successful", "", call -> !says(call, "failed"));
        tests.add("skipped skip", "", call -> says(call, "skipped"));
        tests.add("unreachable", "", call -> says(call, "unreachable"));
        tests.add(
                "started finished",
                "",
                call -> !call.inputMap().containsKey(call.builtin().name())
                        || says(call, call.builtin().name()));
        tests.add(
                "timedout",
                "",
                call -> call.inputMap().get("timedout") instanceof Map<?, ?> limit
                        && Types.isTruthy(limit.get("period")));
        tests.add("reachable", "", call -> !says(call, "unreachable"));
        tests.add("changed change", "", call -> {
            if (!call.inputMap().containsKey("changed") && call.inputMap().get("results") instanceof List<?> results) {
                return results.stream()
                        .anyMatch(each -> each instanceof Map<?, ?> result && Types.isTruthy(result.get("changed")));
            }
            return says(call, "changed");
        });
    }

    private static boolean says(Call call, String key) {
        return Types.isTruthy(call.inputMap().get(key));
    }

    private static boolean includes(List<?> whole, List<?> part) {
        return ListFilters.identities(whole).containsAll(ListFilters.identities(part));
    }

    private static boolean isTruthy(Call call) {
        boolean saysNo = call.input() instanceof String text && text.strip().matches("(?i)n|no|off|0|false|f");
        return Types.isTruthy(call.input()) && !(saysNo && call.flag("convert_bool"));
    }

    private static boolean leaves(Call call, @Nullable Object divisor, long remainder) {
        if (!Types.isNumber(call.input())) {
            throw Types.mismatch(call.inputTitle(), "a number", call.input());
        }
        return Comparison.equal(Arithmetic.apply(call.input(), "%", divisor), remainder);
    }

    private static boolean matches(Call call, String kind) {
        Matcher matcher = PythonRegex.of(call).matcher(call.text());
        return kind.equals("search") ? matcher.find() : kind.equals("match") ? matcher.lookingAt() : matcher.matches();
    }
}
