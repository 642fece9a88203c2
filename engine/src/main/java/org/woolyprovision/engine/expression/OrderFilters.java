package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Filters that compare items. As in Jinja, they ignore the case of strings unless told otherwise. */
final class OrderFilters {
    private OrderFilters() {}

    static void addTo(Library filters) {
        filters.add(
                "sort",
                "reverse? case_sensitive? attribute?",
                call -> sorted(call, call.inputItems(), call.get("attribute")));
        filters.add(
                "dictsort",
                "case_sensitive? by? reverse?",
                call -> sorted(
                        call,
                        MappingFilters.pairs(call.inputMap()),
                        call.choice("by", "key", "value").equals("key") ? 0L : 1L));
        filters.add("min", "case_sensitive? attribute?", call -> extreme(call, -1));
        filters.add("max", "case_sensitive? attribute?", call -> extreme(call, 1));
        filters.add("unique", "case_sensitive? attribute?", OrderFilters::unique);
        // In Ansible, a missing attribute is an error whatever the default.
        filters.add("groupby", "attribute default? case_sensitive?", OrderFilters::groups);
    }

    private static List<Object> sorted(Call call, List<?> items, @Nullable Object attribute) {
        List<?> paths =
                attribute instanceof String text ? List.of(text.split(",")) : Collections.singletonList(attribute);
        List<Internal.Tuple> keyed = new ArrayList<>();
        for (Object item : items) {
            List<Object> keys = new ArrayList<>();
            paths.forEach(path -> keys.add(key(call, item, path)));
            keyed.add(Internal.Tuple.pair(keys, item));
        }
        int direction = call.flag("reverse") ? -1 : 1;
        keyed.sort((first, second) -> direction * Comparison.order(first.get(0), second.get(0)));
        return new Internal.OwnList(keyed.stream().map(pair -> pair.get(1)).toList());
    }

    private static @Nullable Object extreme(Call call, int direction) {
        List<?> items = call.inputItems();
        if (items.isEmpty()) {
            return ListFilters.nothingIn(call);
        }
        Object attribute = call.get("attribute");
        Object best = items.get(0);
        for (Object item : items.subList(1, items.size())) {
            if (direction * Comparison.order(key(call, item, attribute), key(call, best, attribute)) > 0) {
                best = item;
            }
        }
        return best;
    }

    private static List<Object> unique(Call call) {
        Set<Object> seen = new HashSet<>();
        List<Object> kept = new ArrayList<>();
        for (Object item : call.inputItems()) {
            if (seen.add(Comparison.identity(key(call, item, call.get("attribute"))))) {
                kept.add(item);
            }
        }
        return kept;
    }

    private static List<Object> groups(Call call) {
        Object attribute = call.get("attribute");
        Map<Object, List<Object>> groups = new LinkedHashMap<>();
        for (Object item : sorted(call, call.inputItems(), attribute)) {
            groups.computeIfAbsent(Comparison.identity(key(call, item, attribute)), unused -> new ArrayList<>())
                    .add(item);
        }
        List<Object> pairs = new ArrayList<>();
        groups.values().forEach(group -> pairs.add(new Internal.Group(Access.path(group.get(0), attribute), group)));
        return pairs;
    }

    private static @Nullable Object key(Call call, @Nullable Object item, @Nullable Object attribute) {
        Object key = Undefined.require(Access.path(item, attribute));
        return key instanceof String text && !call.flag("case_sensitive") ? text.toLowerCase(Locale.ROOT) : key;
    }
}
