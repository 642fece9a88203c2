package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Filters on mappings. */
final class MappingFilters {
    private MappingFilters() {}

    static void addTo(Library filters) {
        filters.add("items", "", call -> pairs(call.inputMap()));
        filters.add("dict2items", "key_name? value_name?", MappingFilters::toItems);
        filters.add("items2dict", "key_name? value_name?", MappingFilters::fromItems);
        filters.add("combine", "* recursive? list_merge?", MappingFilters::combine);
        filters.add("extract", "container morekeys?", MappingFilters::extract);
        filters.add("subelements", "subelements skip_missing?", MappingFilters::subelements);
        filters.add("rekey_on_member", "key duplicates?", MappingFilters::rekey);
    }

    static List<Object> pairs(Map<String, Object> map) {
        List<Object> pairs = new ArrayList<>();
        map.forEach((key, value) -> pairs.add(Internal.Tuple.pair(Keys.value(key), value)));
        return pairs;
    }

    private static List<Object> toItems(Call call) {
        List<Object> items = new ArrayList<>();
        call.inputMap().forEach((key, value) -> {
            Map<String, Object> item = new LinkedHashMap<>();
            item.put(call.string("key_name", "key"), Keys.value(key));
            item.put(call.string("value_name", "value"), value);
            items.add(item);
        });
        return items;
    }

    private static Map<String, Object> fromItems(Call call) {
        String key = call.string("key_name", "key");
        String value = call.string("value_name", "value");
        Map<String, Object> map = new LinkedHashMap<>();
        for (Object item : call.inputList()) {
            Map<String, Object> entry = Types.map(item, "each item of " + call.inputTitle());
            if (!entry.containsKey(key) || !entry.containsKey(value)) {
                throw call.error(
                        "needs \"" + key + "\" and \"" + value + "\" in every item",
                        "key_name and value_name choose other keys");
            }
            map.put(Types.key(entry.get(key)), entry.get(value));
        }
        return map;
    }

    private static @Nullable Object extract(Call call) {
        Object value = Access.item(call.get("container"), call.input());
        Object more = call.get("morekeys");
        for (Object key : more == null ? List.of() : more instanceof List<?> keys ? keys : List.of(more)) {
            value = Access.item(value, key);
        }
        return value;
    }

    private static Map<String, Object> combine(Call call) {
        String listMerge = call.choice("list_merge", "replace", "keep", "append", "prepend", "append_rp", "prepend_rp");
        List<Object> terms = new ArrayList<>(call.rest());
        terms.add(0, call.input());
        List<Object> maps = ListFilters.flatten(terms, 1, true);
        Map<String, Object> merged = new LinkedHashMap<>();
        // From the last to the first, as Ansible does: with three or more, the order can show.
        Collections.reverse(maps);
        for (Object map : maps) {
            merged = merge(Types.map(map, "what is combined"), merged, call.flag("recursive"), listMerge);
        }
        return merged;
    }

    private static Map<String, Object> merge(
            Map<String, Object> low, Map<String, Object> high, boolean recursive, String listMerge) {
        // Ansible returns early for equal mappings, so their lists are not appended to themselves.
        if (!listMerge.equals("replace") && Comparison.equal(low, high)) {
            return new LinkedHashMap<>(high);
        }
        Map<String, Object> merged = new LinkedHashMap<>(low);
        high.forEach((key, value) -> {
            Object old = merged.get(key);
            if (recursive && old instanceof Map && value instanceof Map) {
                merged.put(key, merge(Types.map(old, key), Types.map(value, key), true, listMerge));
            } else if (old instanceof List<?> first && value instanceof List<?> second) {
                merged.put(key, mergeLists(first, second, listMerge));
            } else {
                merged.put(key, value);
            }
        });
        return merged;
    }

    private static List<?> mergeLists(List<?> low, List<?> high, String listMerge) {
        if (listMerge.equals("replace") || listMerge.equals("keep")) {
            return listMerge.equals("keep") ? low : high;
        }
        List<Object> merged = new ArrayList<>(low);
        if (listMerge.endsWith("_rp")) {
            merged.removeIf(item -> Comparison.contains(high, item));
        }
        merged.addAll(listMerge.startsWith("append") ? merged.size() : 0, high);
        return merged;
    }

    private static Collection<?> members(Call call) {
        return call.input() instanceof Map<?, ?> map ? map.values() : call.inputList();
    }

    private static List<Object> subelements(Call call) {
        List<?> path = call.get("subelements") instanceof List<?> keys
                ? keys
                : List.of(call.string("subelements").split("\\.", -1));
        List<Object> pairs = new ArrayList<>();
        for (Object member : members(call)) {
            Object value = member;
            for (Object key : path) {
                if (call.flag("skip_missing") && value instanceof Map && !Comparison.contains(value, key)) {
                    value = List.of();
                    break;
                }
                value = Access.item(value, key);
                if (value instanceof Undefined) {
                    throw call.error(
                            "did not find " + PythonText.of(key) + " in an item",
                            "add skip_missing=true to leave such items out");
                }
            }
            if (!(value instanceof List<?> items)) {
                throw Types.mismatch("what " + call.builtin().title() + " goes through", "a list", value);
            }
            items.forEach(item -> pairs.add(Internal.Tuple.pair(member, item)));
        }
        return pairs;
    }

    private static Map<String, Object> rekey(Call call) {
        boolean overwrites = call.choice("duplicates", "error", "overwrite").equals("overwrite");
        String key = Types.key(call.get("key"));
        Map<String, Object> rekeyed = new LinkedHashMap<>();
        for (Object member : members(call)) {
            Map<String, Object> entry = Types.map(member, "each item of " + call.inputTitle());
            if (!entry.containsKey(key)) {
                throw call.error("needs \"" + key + "\" in every item", "choose those that have it with selectattr");
            }
            if (rekeyed.put(Types.key(entry.get(key)), entry) != null && !overwrites) {
                throw call.error(
                        "found two items with the same \"" + key + "\"", "add duplicates='overwrite' to keep the last");
            }
        }
        return rekeyed;
    }
}
