package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Filters that take lists apart and put them together. */
final class ListFilters {
    private ListFilters() {}

    static void addTo(Library filters) {
        filters.add("length count", "", call -> (long)
                (call.input() instanceof Map<?, ?> map
                        ? map.size()
                        : call.inputItems().size()));
        filters.add("list", "", call -> new Internal.OwnList(call.inputItems()));
        filters.add(
                "first",
                "",
                call -> call.inputItems().isEmpty() ? nothingIn(call) : Access.item(call.inputItems(), 0L));
        filters.add(
                "last",
                "",
                call -> call.inputItems().isEmpty() ? nothingIn(call) : Access.item(call.inputItems(), -1L));
        filters.add(
                "join",
                "d? attribute?",
                call -> Limits.join(
                        call.inputItems().stream().map(item -> Values.text(Access.path(item, call.get("attribute")))),
                        Values.text(call.get("d", ""))));
        filters.add(
                "reverse",
                "",
                call -> Access.slice(
                        call.input() instanceof String text ? text : new ArrayList<>(call.inputItems()),
                        null,
                        null,
                        -1L));
        filters.add(
                "flatten",
                "levels? skip_nulls?",
                call -> flatten(
                        call.inputItems(),
                        call.get("levels") == null ? Long.MAX_VALUE : call.whole("levels"),
                        Types.isTruthy(call.get("skip_nulls", true))));
        filters.add("union", "other", call -> distinct(call.inputItems(), call.items("other")));
        filters.add("intersect", "other", call -> sharing(call.inputItems(), call.items("other"), true));
        filters.add("difference", "other", call -> sharing(call.inputItems(), call.items("other"), false));
        filters.add(
                "symmetric_difference",
                "other",
                call -> distinct(
                        sharing(call.inputItems(), call.items("other"), false),
                        sharing(call.items("other"), call.inputItems(), false)));
        filters.add("zip", "*", call -> zip(call, false));
        filters.add("zip_longest", "* fillvalue?", call -> zip(call, true));
        filters.add("product", "* repeat?", ListFilters::product);
        filters.add("batch", "linecount fill_with?", ListFilters::batch);
        filters.add("slice", "slices fill_with?", ListFilters::slice);
        filters.add("permutations", "r?", call -> choices(call, true));
        filters.add("combinations", "r", call -> choices(call, false));
    }

    static Undefined nothingIn(Call call) {
        return Undefined.because(call.inputTitle() + " is empty", "add \"| default(VALUE)\" after it");
    }

    static List<Object> flatten(List<?> items, long levels, boolean skipNulls) {
        List<Object> flat = new ArrayList<>();
        for (Object item : items) {
            if (Undefined.require(item) instanceof List<?> inner && levels > 0) {
                flat.addAll(flatten(inner, levels - 1, skipNulls));
                Limits.items(flat.size());
            } else if (!skipNulls || !(item == null || "None".equals(item) || "null".equals(item))) {
                flat.add(item);
            }
        }
        return flat;
    }

    static Set<Object> identities(List<?> items) {
        Set<Object> identities = new HashSet<>();
        items.forEach(item -> identities.add(Comparison.identity(item)));
        return identities;
    }

    /** Ansible's set filters give no particular order; these keep the order of first appearance. */
    private static List<Object> distinct(List<?> first, List<?> second) {
        Set<Object> seen = new HashSet<>();
        List<Object> kept = new ArrayList<>();
        Stream.concat(first.stream(), second.stream()).forEachOrdered(item -> {
            if (seen.add(Comparison.identity(item))) {
                kept.add(item);
            }
        });
        return kept;
    }

    private static List<Object> sharing(List<?> items, List<?> others, boolean shared) {
        Set<Object> known = identities(others);
        List<Object> kept = distinct(items, List.of());
        kept.removeIf(item -> known.contains(Comparison.identity(item)) != shared);
        return kept;
    }

    private static List<List<?>> allLists(Call call) {
        List<List<?>> lists = new ArrayList<>();
        lists.add(call.inputItems());
        call.rest()
                .forEach(other -> lists.add(
                        Types.items(other, "each argument of " + call.builtin().title())));
        return lists;
    }

    private static List<Object> zip(Call call, boolean longest) {
        List<List<?>> lists = allLists(call);
        int length = lists.stream()
                .mapToInt(List::size)
                .reduce(longest ? Math::max : Math::min)
                .orElseThrow();
        List<Object> rows = new ArrayList<>();
        for (int index = 0; index < length; index++) {
            List<Object> row = new Internal.Tuple(List.of());
            for (List<?> list : lists) {
                row.add(index < list.size() ? list.get(index) : call.get("fillvalue"));
            }
            rows.add(row);
        }
        return rows;
    }

    private static List<Internal.Tuple> product(Call call) {
        List<Internal.Tuple> rows = List.of(new Internal.Tuple(List.of()));
        for (Object factor : Types.items(Arithmetic.apply(allLists(call), "*", call.whole("repeat", 1)), "lists")) {
            List<?> items = Types.items(factor, "a list");
            List<Internal.Tuple> longer = new ArrayList<>(Limits.items((double) rows.size() * items.size()));
            for (Internal.Tuple row : rows) {
                for (Object item : items) {
                    Internal.Tuple extended = new Internal.Tuple(row);
                    extended.add(item);
                    longer.add(extended);
                }
            }
            rows = longer;
        }
        return rows;
    }

    private static List<Object> batch(Call call) {
        int size = Limits.items((double) call.whole("linecount"));
        if (size < 1) {
            throw call.error("needs a size of 1 or more", "check the size");
        }
        List<?> items = call.inputItems();
        List<Object> batches = new ArrayList<>();
        for (int start = 0; start < items.size(); start += size) {
            List<Object> batch = new ArrayList<>(items.subList(start, Math.min(items.size(), start + size)));
            if (call.get("fill_with") != null) {
                batch.addAll(Collections.nCopies(size - batch.size(), call.get("fill_with")));
            }
            batches.add(batch);
        }
        return batches;
    }

    private static List<Object> slice(Call call) {
        int count = Limits.items((double) call.whole("slices"));
        if (count < 1) {
            throw call.error("needs 1 slice or more", "check the number");
        }
        List<?> items = call.inputItems();
        List<Object> slices = new ArrayList<>();
        int start = 0;
        for (int index = 0; index < count; index++) {
            boolean longer = index < items.size() % count;
            int end = start + items.size() / count + (longer ? 1 : 0);
            List<Object> slice = new ArrayList<>(items.subList(start, end));
            if (!longer && call.get("fill_with") != null) {
                slice.add(call.get("fill_with"));
            }
            slices.add(slice);
            start = end;
        }
        return slices;
    }

    private static List<Object> choices(Call call, boolean ordered) {
        List<?> items = call.inputItems();
        long length = call.get("r") == null ? items.size() : call.whole("r");
        if (length < 0) {
            throw call.error("cannot choose fewer than no items", "check the number");
        }
        List<List<Integer>> rows = length > items.size() ? List.of() : List.of(List.of());
        for (int place = 0; place < length && !rows.isEmpty(); place++) {
            List<List<Integer>> longer = new ArrayList<>();
            for (List<Integer> row : rows) {
                int first = ordered || place == 0 ? 0 : row.get(place - 1) + 1;
                int end = ordered ? items.size() : items.size() - (int) length + place + 1;
                IntStream.range(first, end)
                        .filter(index -> !row.contains(index))
                        .forEach(index -> longer.add(
                                Stream.concat(row.stream(), Stream.of(index)).toList()));
                Limits.items(longer.size());
            }
            rows = longer;
        }
        return rows.stream()
                .<Object>map(
                        row -> new Internal.Tuple(row.stream().map(items::get).toList()))
                .toList();
    }
}
