package org.woolyprovision.engine.lookup;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Keys;
import org.woolyprovision.engine.expression.Limits;
import org.woolyprovision.engine.expression.LookupKind;
import org.woolyprovision.engine.expression.Values;

/** The lookups that only rearrange their terms. */
final class ListLookups {
    private ListLookups() {}

    /** Lists among the terms are spread, one level deep. */
    static List<@Nullable Object> spread(List<?> terms) {
        List<@Nullable Object> items = new ArrayList<>();
        for (Object term : terms) {
            items.addAll(term instanceof List<?> list ? list : Collections.singletonList(term));
        }
        return items;
    }

    /** At any depth. As in Ansible, the text "None" or "null" ends its list. */
    static List<@Nullable Object> flattened(List<?> terms) {
        List<@Nullable Object> items = new ArrayList<>();
        for (Object term : terms) {
            if ("None".equals(term) || "null".equals(term)) {
                break;
            }
            items.addAll(term instanceof List<?> list ? flattened(list) : Collections.singletonList(term));
        }
        return items;
    }

    static List<List<@Nullable Object>> indexed(List<?> terms) {
        List<List<@Nullable Object>> pairs = new ArrayList<>();
        spread(terms).forEach(item -> pairs.add(pair((long) pairs.size(), item)));
        return pairs;
    }

    static List<@Nullable Object> pair(@Nullable Object first, @Nullable Object second) {
        List<@Nullable Object> pair = new ArrayList<>();
        pair.add(first);
        pair.add(second);
        return pair;
    }

    static List<Map<String, @Nullable Object>> entries(LookupArguments question) {
        List<Map<String, @Nullable Object>> entries = new ArrayList<>();
        for (Object term : question.terms()) {
            if (!(term instanceof Map<?, ?> map)) {
                throw question.error("needs a mapping, and got " + Values.typeName(term), "use \"loop\" for a list");
            }
            map.forEach((key, value) -> {
                Map<String, @Nullable Object> entry = new LinkedHashMap<>();
                entry.put("key", Keys.value(key));
                entry.put("value", value);
                entries.add(entry);
            });
        }
        return entries;
    }

    /** Every combination. {@code nested} spreads lists among the items again at each step, and {@code cartesian} once. */
    static List<List<@Nullable Object>> nested(LookupArguments question) {
        List<List<?>> lists = lists(question);
        boolean atEachStep = question.kind() == LookupKind.NESTED;
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Object first : lists.get(0)) {
            rows.add(new ArrayList<>(
                    atEachStep && lists.size() == 1
                            ? members(question, first)
                            : spread(Collections.singletonList(first))));
        }
        for (List<?> next : lists.subList(1, lists.size())) {
            List<List<@Nullable Object>> longer = new ArrayList<>(Limits.items((double) rows.size() * next.size()));
            rows.forEach(row -> next.forEach(item -> longer.add(spread(pair(row, item)))));
            rows = longer;
        }
        return atEachStep ? rows.stream().map(ListLookups::spread).toList() : rows;
    }

    static List<List<@Nullable Object>> together(LookupArguments question) {
        List<List<?>> lists = lists(question);
        int longest = lists.stream().mapToInt(List::size).max().orElse(0);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int index = 0; index < longest; index++) {
            List<@Nullable Object> row = new ArrayList<>();
            for (List<?> list : lists) {
                row.add(index < list.size() ? list.get(index) : null);
            }
            rows.add(spread(row));
        }
        return rows;
    }

    private static List<List<?>> lists(LookupArguments question) {
        if (question.terms().isEmpty()) {
            throw question.error("needs at least one list", "give it the lists to combine");
        }
        return question.terms().stream()
                .<List<?>>map(term -> members(question, term))
                .toList();
    }

    /** As Python goes through a value: a mapping by its keys, and text by its characters. */
    private static List<?> members(LookupArguments question, @Nullable Object term) {
        if (term instanceof List<?> list) {
            return list;
        }
        if (term instanceof Map<?, ?> map) {
            return Keys.in(map);
        }
        if (term instanceof String text) {
            return text.codePoints().mapToObj(Character::toString).toList();
        }
        throw question.error("needs lists, and got " + Values.typeName(term), "put a single value in [ ]");
    }
}
