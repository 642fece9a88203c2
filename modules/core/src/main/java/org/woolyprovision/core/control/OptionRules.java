package org.woolyprovision.core.control;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Values;

/** Holds values to one of Ansible's argument specifications. A fault never shows a value, which may be a secret. */
final class OptionRules {
    private final List<String> faults = new ArrayList<>();

    private OptionRules() {}

    static List<String> faults(Map<?, ?> options, Map<?, ?> values) {
        OptionRules rules = new OptionRules();
        rules.check(options, Map.of(), values, "");
        return List.copyOf(rules.faults);
    }

    /** {@code together} are the rules of the option that holds these, and {@code path} is its name with a dot. */
    private void check(Map<?, ?> options, Map<?, ?> together, Map<?, ?> given, String path) {
        Map<Object, @Nullable Object> values = new LinkedHashMap<>(given);
        options.forEach((name, rules) -> listOf(mapOf(rules).get("aliases")).stream()
                .filter(values::containsKey)
                .forEach(alias -> values.put(name, values.remove(alias))));
        values.keySet().stream()
                .filter(name -> !options.containsKey(name))
                .forEach(name -> faults.add(path + name + " is no option; there are " + options.keySet()));
        for (Object group : listOf(together.get("mutually_exclusive"))) {
            if (count(group, values) > 1) {
                faults.add("give only one of " + path + group);
            }
        }
        options.forEach((name, written) -> {
            Map<?, ?> rules = mapOf(written);
            if (!values.containsKey(name) && rules.get("default") != null) {
                values.put(name, rules.get("default"));
            }
            option(path + name, rules, values.containsKey(name), values.get(name));
        });
        combinations(together, values, path);
    }

    private void option(String name, Map<?, ?> rules, boolean given, @Nullable Object value) {
        boolean required = OptionTypes.converted("bool", rules.get("required")).equals(Optional.of(true));
        if (required && rules.get("default") != null) {
            faults.add("the specification of " + name + " has both \"required\" and \"default\"");
        }
        if (!given) {
            if (required) {
                faults.add(name + " is required");
            }
            return;
        }
        if (value == null && !required && rules.get("default") == null) {
            choices(name, rules, Collections.singletonList(null));
            return;
        }
        String type = Values.text(Objects.requireNonNullElse(rules.get("type"), "str"));
        Optional<Object> typed = typed(name, type, value);
        if (typed.isEmpty()) {
            return;
        }
        List<?> items = typed.get() instanceof List<?> list ? list : List.of(typed.get());
        Object elements = rules.get("elements");
        if (elements != null && !type.equals("list")) {
            faults.add("the specification of " + name + " has \"elements\", which needs \"type: list\"");
        } else if (elements != null) {
            items = items.stream()
                    .flatMap(item -> typed("an item of " + name, Values.text(elements), item).stream())
                    .toList();
        }
        choices(name, rules, items);
        if (rules.get("options") instanceof Map<?, ?> options && (type.equals("dict") || "dict".equals(elements))) {
            items.forEach(item -> check(options, rules, mapOf(item), name + "."));
        }
    }

    private Optional<Object> typed(String name, String type, @Nullable Object value) {
        Optional<Object> typed = OptionTypes.converted(type, value);
        if (typed.isEmpty()) {
            faults.add(name + " must be of type " + type + ", and is " + Values.typeName(value));
        }
        return typed;
    }

    private void choices(String name, Map<?, ?> rules, List<?> items) {
        if (rules.get("choices") instanceof List<?> choices
                && !items.stream().allMatch(item -> isAmong(item, choices))) {
            faults.add(name + " must be one of " + Values.text(choices));
        }
    }

    /** YAML has made a boolean of a choice such as {@code yes}, and the type has made text of that. */
    private static boolean isAmong(@Nullable Object item, List<?> choices) {
        if ("True".equals(item) || "False".equals(item)) {
            Optional<Object> truth = OptionTypes.converted("bool", item);
            if (choices.stream()
                            .filter(choice ->
                                    OptionTypes.converted("bool", choice).equals(truth))
                            .count()
                    == 1) {
                return true;
            }
        }
        return choices.stream()
                .anyMatch(choice -> Objects.equals(choice, item)
                        || (choice instanceof Number first
                                && item instanceof Number second
                                && first.doubleValue() == second.doubleValue()));
    }

    private void combinations(Map<?, ?> rules, Map<?, ?> values, String path) {
        for (Object group : listOf(rules.get("required_together"))) {
            if (count(group, values) > 0 && count(group, values) < listOf(group).size()) {
                faults.add("give all or none of " + path + group);
            }
        }
        for (Object group : listOf(rules.get("required_one_of"))) {
            if (count(group, values) == 0) {
                faults.add("give one of " + path + group);
            }
        }
        for (Object rule : listOf(rules.get("required_if"))) {
            List<?> parts = listOf(rule);
            if (parts.size() >= 3
                    && values.containsKey(parts.get(0))
                    && Objects.equals(values.get(parts.get(0)), parts.get(1))) {
                boolean any = parts.size() > 3 && Boolean.TRUE.equals(parts.get(3));
                if (count(parts.get(2), values)
                        < (any ? 1 : listOf(parts.get(2)).size())) {
                    faults.add(
                            "this value of " + path + parts.get(0) + " needs " + (any ? "one of " : "") + parts.get(2));
                }
            }
        }
        mapOf(rules.get("required_by")).forEach((name, needed) -> {
            if (values.get(name) != null && listOf(needed).stream().anyMatch(other -> values.get(other) == null)) {
                faults.add(path + name + " needs " + needed);
            }
        });
    }

    private static long count(@Nullable Object group, Map<?, ?> values) {
        return listOf(group).stream().filter(values::containsKey).count();
    }

    private static List<?> listOf(@Nullable Object value) {
        return value instanceof List<?> list ? list : Stream.ofNullable(value).toList();
    }

    private static Map<?, ?> mapOf(@Nullable Object value) {
        return value instanceof Map<?, ?> map ? map : new HashMap<>();
    }
}
