package org.woolyprovision.engine.expression;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/** The methods that change their list or mapping, which is always the template's own: see {@link Draft}. */
final class ChangingMethods {
    private ChangingMethods() {}

    static void addTo(Library methods) {
        change(
                methods,
                "append",
                "value",
                call -> insert(call, list(call).size(), Collections.singletonList(call.get("value"))));
        change(methods, "extend", "items", call -> insert(call, list(call).size(), call.items("items")));
        change(
                methods,
                "insert",
                "index value",
                call -> insert(call, call.whole("index"), Collections.singletonList(call.get("value"))));
        change(methods, "remove", "value", call -> list(call).remove((int) ContainerMethods.index(call)));
        change(methods, "reverse", "", call -> Collections.reverse(list(call)));
        change(
                methods,
                "sort",
                "/ reverse?",
                call -> list(call)
                        .sort((first, second) -> (call.flag("reverse") ? -1 : 1) * Comparison.order(first, second)));
        change(methods, "update", "* **", call -> Functions.fill(mapping(call), call.rest(), call.named()));
        change(methods, "clear", "", call -> {
            if (call.input() instanceof Map) {
                mapping(call).clear();
            } else {
                list(call).clear();
            }
        });
        methods.add("pop", "key? default?", call -> call.input() instanceof Map ? popKey(call) : popItem(call));
        methods.add("popitem", "", call -> {
            List<String> keys = List.copyOf(mapping(call).keySet());
            if (keys.isEmpty()) {
                throw call.error("got an empty mapping", "check its length first");
            }
            String last = keys.get(keys.size() - 1);
            return Internal.Tuple.pair(Keys.value(last), mapping(call).remove(last));
        });
        methods.add("setdefault", "key default?", call -> {
            String key = Types.key(call.get("key"));
            if (!mapping(call).containsKey(key)) {
                mapping(call).put(key, call.get("default"));
            }
            return mapping(call).get(key);
        });
    }

    private static void change(Library methods, String name, String signature, Consumer<Call> body) {
        methods.add(name, signature, call -> {
            body.accept(call);
            return null;
        });
    }

    private static void insert(Call call, long index, List<?> items) {
        List<Object> list = list(call);
        Limits.items((double) list.size() + items.size());
        list.addAll((int) Math.max(0, Math.min(list.size(), index < 0 ? index + list.size() : index)), items);
    }

    private static @Nullable Object popKey(Call call) {
        String key = Types.key(call.get("key"));
        if (mapping(call).containsKey(key)) {
            return mapping(call).remove(key);
        } else if (!call.has("default")) {
            throw call.error("did not find the key \"" + key + "\"", "give a default: pop(KEY, none)");
        }
        return call.get("default");
    }

    private static @Nullable Object popItem(Call call) {
        List<Object> list = list(call);
        long index = call.whole("key", -1);
        if (index < -list.size() || index >= list.size()) {
            throw call.error(
                    "found no item " + index + " in a list of length " + list.size(), "check its length first");
        }
        return list.remove(Math.floorMod(index, list.size()));
    }

    private static List<Object> list(Call call) {
        if (call.input() instanceof Internal.OwnList own) {
            return own;
        }
        throw notOwn(call, "list", "x | list");
    }

    private static Map<String, Object> mapping(Call call) {
        if (call.input() instanceof Internal.OwnMap || call.input() instanceof Draft) {
            return call.inputMap();
        }
        throw notOwn(call, "mapping", "dict(x)");
    }

    private static InputException notOwn(Call call, String type, String copy) {
        return Types.describe(call.input()).equals("a " + type)
                ? call.error(
                        "cannot change a " + type + " that another template read",
                        "work on a copy: {% set x = " + copy + " %}")
                : Types.mismatch(call.inputTitle(), "a " + type, call.input());
    }
}
