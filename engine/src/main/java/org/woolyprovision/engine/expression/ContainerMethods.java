package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The methods of mappings and lists, and those that lists share with strings. */
final class ContainerMethods {
    private ContainerMethods() {}

    static void addTo(Library methods) {
        methods.add("keys", "", call -> Keys.in(call.inputMap()));
        methods.add("values", "", call -> new ArrayList<>(call.inputMap().values()));
        methods.add("items", "", call -> MappingFilters.pairs(call.inputMap()));
        methods.add(
                "get",
                "key default?",
                call -> Comparison.contains(call.inputMap(), call.get("key"))
                        ? Access.item(call.input(), call.get("key"))
                        : call.get("default"));
        methods.add(
                "copy",
                "",
                call -> call.input() instanceof List<?> list
                        ? new Internal.OwnList(list)
                        : Functions.fill(new Internal.OwnMap(), List.of(call.inputMap()), Map.of()));
        methods.add("count", "value start? end?", ContainerMethods::count);
        methods.add("index", "value start? end?", ContainerMethods::index);
        methods.add("fromkeys", "keys value?", call -> {
            Map<String, Object> map = new Internal.OwnMap();
            call.items("keys").forEach(key -> map.put(Types.key(key), call.get("value")));
            return map;
        });
        methods.add("changed", "*", call -> loop(call).changed(call.rest()));
        methods.add("cycle", "first *", call -> {
            int turn = (int) (Types.whole(loop(call).get("index0"), "loop.index0")
                    % (call.rest().size() + 1));
            return turn == 0 ? call.get("first") : call.rest().get(turn - 1);
        });
    }

    private static long count(Call call) {
        if (window(call) instanceof String text) {
            return Pattern.compile(call.string("value"), Pattern.LITERAL)
                    .matcher(text)
                    .results()
                    .count();
        }
        return call.inputList().stream()
                .filter(item -> Comparison.equal(item, call.get("value")))
                .count();
    }

    static long index(Call call) {
        long index = call.input() instanceof String
                ? StringMethods.find(call, "value", true)
                : IntStream.range(skipped(call), call.inputList().size())
                        .limit(Types.items(window(call), "a list").size())
                        .filter(each -> Comparison.equal(call.inputList().get(each), call.get("value")))
                        .findFirst()
                        .orElse(-1);
        if (index < 0) {
            throw call.error("did not find the value", "check with \"in\" first");
        }
        return index;
    }

    private static Internal.Loop loop(Call call) {
        if (call.input() instanceof Internal.Loop loop) {
            return loop;
        }
        throw call.error("belongs to the variable \"loop\"", "call it inside {% for %}");
    }

    /** The part of the input between the arguments {@code start} and {@code end}. */
    static @Nullable Object window(Call call) {
        return call.has("start") ? Access.slice(call.input(), call.get("start"), call.get("end"), null) : call.input();
    }

    /** How many items or characters lie before the {@link #window}. */
    static int skipped(Call call) {
        return call.get("start") == null
                ? 0
                : Types.items(Access.slice(call.input(), null, call.get("start"), null), "a slice")
                        .size();
    }
}
