package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.woolyprovision.engine.diagnostic.InputException;

/** The global functions. */
final class Functions {
    private Functions() {}

    static void addTo(Library functions) {
        functions.add("range", "start stop? step?", Functions::range);
        functions.add("dict", "* **", call -> fill(new Internal.OwnMap(), call.rest(), call.named()));
        functions.add("namespace", "* **", call -> fill(new Internal.Namespace(), call.rest(), call.named()));
        functions.add("cycler", "first *", Functions::cycler);
        functions.add("joiner", "sep?", call -> {
            AtomicBoolean used = new AtomicBoolean();
            return (Routine) (positional, named) -> used.getAndSet(true) ? call.get("sep", ", ") : "";
        });
        functions.add(
                "undef",
                "hint?",
                call -> Undefined.because(
                        call.string("hint", "this variable has no default"),
                        "set it in group_vars, host_vars or the play's vars"));
    }

    /** Adds to {@code map} as Python's {@code dict} does: from a mapping or a list of pairs, then by name. */
    static Map<String, Object> fill(Map<String, Object> map, List<Object> sources, Map<String, Object> named) {
        if (sources.size() > 1) {
            throw new InputException(
                    "a mapping is made from one value, not " + sources.size(), "merge several with \"| combine\"");
        }
        for (Object source : sources) {
            if (source instanceof Map) {
                map.putAll(Types.map(source, "a mapping"));
                continue;
            }
            for (Object item : Types.items(source, "what a mapping is made from")) {
                if (!(Undefined.require(item) instanceof List<?> pair) || pair.size() != 2) {
                    throw Types.mismatch("each item that a mapping is made from", "a pair", item);
                }
                map.put(Types.key(pair.get(0)), pair.get(1));
            }
        }
        map.putAll(named);
        return map;
    }

    private static List<Object> range(Call call) {
        long start = call.has("stop") ? call.whole("start") : 0;
        long stop = call.whole(call.has("stop") ? "stop" : "start");
        long step = call.whole("step", 1);
        if (step == 0) {
            throw call.error("cannot step by 0", "leave the step out to count by 1");
        }
        long distance = Types.whole(Arithmetic.apply(start, "-", stop), "a range's length");
        int count = Limits.items(-(double) Math.floorDiv(distance, step));
        List<Object> numbers = new ArrayList<>(count);
        for (int index = 0; index < count; index++) {
            numbers.add(start + index * step);
        }
        return numbers;
    }

    private static Internal.Namespace cycler(Call call) {
        List<Object> items = new ArrayList<>(call.rest());
        items.add(0, call.get("first"));
        AtomicInteger place = new AtomicInteger();
        Internal.Namespace cycler = new Internal.Namespace();
        cycler.put("current", items.get(0));
        cycler.put("next", (Routine)
                (positional, named) -> cycler.put("current", items.get(place.incrementAndGet() % items.size())));
        cycler.put("reset", (Routine) (positional, named) -> {
            place.set(0);
            cycler.put("current", items.get(0));
            return null;
        });
        return cycler;
    }
}
