package org.woolyprovision.engine.variables;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Values that tasks have set on one host. They are data, never templates. Written only between tasks. */
public final class Learned {
    private final Map<String, @Nullable Object> values = new HashMap<>();
    private final List<Doubt> doubts = new ArrayList<>();

    private record Doubt(Predicate<String> covers, Undecided undecided) {}

    public void set(String name, @Nullable Object value) {
        values.put(name, value);
    }

    /** From now on, until they are set again, these names may or may not have a value. */
    public void doubt(Predicate<String> names, Undecided undecided) {
        values.keySet().removeIf(names);
        doubts.add(new Doubt(names, undecided));
    }

    public void takeFrom(Learned later) {
        later.doubts.forEach(doubt -> doubt(doubt.covers(), doubt.undecided()));
        values.putAll(later.values);
    }

    Map<String, @Nullable Object> view() {
        return new LazyMap(
                values::keySet,
                name -> values.containsKey(name) || doubtOf(name).isPresent(),
                name -> values.containsKey(name)
                        ? values.get(name)
                        : doubtOf(name).orElseThrow());
    }

    private Optional<Undecided> doubtOf(String name) {
        return doubts.stream()
                .filter(doubt -> doubt.covers().test(name))
                .map(Doubt::undecided)
                .findFirst();
    }
}
