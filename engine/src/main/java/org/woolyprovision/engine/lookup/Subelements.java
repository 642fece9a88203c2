package org.woolyprovision.engine.lookup;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Values;

/** Pairs each of some mappings with each item of a list inside it. The mapping is handed on without that list. */
final class Subelements {
    private Subelements() {}

    static List<List<@Nullable Object>> find(LookupArguments question) {
        List<@Nullable Object> terms = question.terms();
        Object flags = terms.size() == 3 ? terms.get(2) : Map.of();
        if (terms.size() < 2
                || terms.size() > 3
                || !(terms.get(1) instanceof String path)
                || !(flags instanceof Map<?, ?> given)) {
            throw usage(question);
        }
        Object skip = given.get("skip_missing");
        boolean skipsMissing = skip != null
                && new LookupArguments(question.kind(), terms, Map.of("skip_missing", skip))
                        .flag("skip_missing", false);
        List<List<@Nullable Object>> pairs = new ArrayList<>();
        for (Object element : elements(question)) {
            if (!(element instanceof Map<?, ?> map)) {
                throw question.error("needs mappings, and got " + Values.typeName(element), "check the list's items");
            }
            if (!wasSkipped(map)) {
                List<@Nullable Object> items = new ArrayList<>();
                Map<?, ?> rest = take(question, map, List.of(path.split("\\.", -1)), skipsMissing, items);
                items.forEach(item -> pairs.add(ListLookups.pair(rest, item)));
            }
        }
        return pairs;
    }

    private static Collection<?> elements(LookupArguments question) {
        Object first = question.terms().get(0);
        if (first instanceof Map<?, ?> map) {
            return wasSkipped(map) ? List.of() : map.values();
        }
        if (first instanceof List<?> list) {
            return list;
        }
        throw usage(question);
    }

    private static boolean wasSkipped(Map<?, ?> result) {
        return result.containsKey("skipped") && !Boolean.FALSE.equals(result.get("skipped"));
    }

    /** Adds the list at {@code path} to {@code items}, and returns a copy of {@code map} that lacks it. */
    private static Map<?, ?> take(
            LookupArguments question,
            Map<?, ?> map,
            List<String> path,
            boolean skipsMissing,
            List<@Nullable Object> items) {
        String key = path.get(0);
        boolean last = path.size() == 1;
        Object value = map.get(key);
        Map<Object, @Nullable Object> copy = new LinkedHashMap<>(map);
        if (last && value instanceof List<?> list) {
            items.addAll(list);
            copy.remove(key);
        } else if (!last && value instanceof Map<?, ?> inner) {
            copy.put(key, take(question, inner, path.subList(1, path.size()), skipsMissing, items));
        } else if (map.containsKey(key) && (last || !skipsMissing)) {
            throw question.error(
                    "needs a " + (last ? "list" : "mapping") + " under \"" + key + "\", and got "
                            + Values.typeName(value),
                    "correct that item");
        } else if (!skipsMissing) {
            throw question.error(
                    "found an item without the key \"" + key + '"',
                    "add it, or give {skip_missing: true} as a third term");
        }
        return copy;
    }

    private static InputException usage(LookupArguments question) {
        return question.error(
                "needs a list or a mapping, and the name of a key",
                "give those two, and at most {skip_missing: true} after them");
    }
}
