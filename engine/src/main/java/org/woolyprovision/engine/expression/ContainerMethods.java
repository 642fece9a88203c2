package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/** The methods of mappings and lists, and those that lists share with strings. */
final class ContainerMethods {
    private ContainerMethods() {}

    static void addTo(Library methods) {
        methods.add("keys", "", call -> new ArrayList<>(call.inputMap().keySet()));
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
        methods.add("count", "value", ContainerMethods::count);
        methods.add("index", "value", ContainerMethods::index);
        methods.add("append", "value", call -> extend(call, Collections.singletonList(call.get("value"))));
        methods.add("extend", "items", call -> extend(call, call.items("items")));
        methods.add("update", "* **", call -> {
            if (!(call.input() instanceof Internal.OwnMap own)) {
                throw notOwn(call, "mapping", "dict(x)");
            }
            Functions.fill(own, call.rest(), call.named());
            return null;
        });
        methods.add("cycle", "first *", call -> {
            if (!(call.input() instanceof Internal.Loop loop)) {
                throw call.error("belongs to the variable \"loop\"", "call it inside {% for %}");
            }
            int turn = (int) (Types.whole(loop.get("index0"), "loop.index0")
                    % (call.rest().size() + 1));
            return turn == 0 ? call.get("first") : call.rest().get(turn - 1);
        });
    }

    private static long count(Call call) {
        if (call.input() instanceof String text) {
            return Pattern.compile(call.string("value"), Pattern.LITERAL)
                    .matcher(text)
                    .results()
                    .count();
        }
        return call.inputList().stream()
                .filter(item -> Comparison.equal(item, call.get("value")))
                .count();
    }

    private static long index(Call call) {
        long index = call.input() instanceof String text
                ? StringMethods.position(text, text.indexOf(call.string("value")))
                : IntStream.range(0, call.inputList().size())
                        .filter(each -> Comparison.equal(call.inputList().get(each), call.get("value")))
                        .findFirst()
                        .orElse(-1);
        if (index < 0) {
            throw call.error("did not find the value", "check with \"in\" first");
        }
        return index;
    }

    private static @Nullable Object extend(Call call, List<?> items) {
        if (!(call.input() instanceof Internal.OwnList own)) {
            throw notOwn(call, "list", "x | list");
        }
        Limits.items((double) own.size() + items.size());
        own.addAll(items);
        return null;
    }

    private static InputException notOwn(Call call, String type, String copy) {
        return call.error(
                "can only change a " + type + " that this template made", "work on a copy: {% set x = " + copy + " %}");
    }
}
