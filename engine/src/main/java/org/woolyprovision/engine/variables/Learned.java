package org.woolyprovision.engine.variables;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.UnknownValueException;

/** Values that tasks have set on one host. They are data, never templates. Written only between tasks. */
public final class Learned {
    private static final String FACTS = "ansible_facts";

    private final boolean gathers;
    private final Map<String, @Nullable Object> values = new HashMap<>();
    private final Map<String, @Nullable Object> loaded = new HashMap<>();
    private final Set<String> cacheable = new HashSet<>();
    private final List<Doubt> doubts = new ArrayList<>();

    /** How many of the doubts are known not to cover each name. A dry run adds one with each task that it cannot plan. */
    private final Map<String, Integer> passed = new ConcurrentHashMap<>();

    private record Doubt(Predicate<String> covers, Undecided undecided) {}

    public Learned() {
        this(false);
    }

    /** If it {@code gathers}, each task adds to {@code ansible_facts} and does not replace it. */
    Learned(boolean gathers) {
        this.gathers = gathers;
    }

    public void set(String name, @Nullable Object value) {
        values.put(name, value);
    }

    /** As {@link #set}, with all that is still to be worked out in {@code value} worked out now. */
    public void setNow(String name, @Nullable Object value) {
        if (value instanceof Loaded file) {
            loaded.put(name, file.raw());
        } else if (value instanceof Cacheable fact) {
            values.put(name, frozen(fact.value()));
            cacheable.add(name);
        } else {
            values.put(name, frozen(value));
        }
    }

    private static @Nullable Object frozen(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((key, member) -> copy.put(key, frozen(member)));
            return copy;
        }
        if (value instanceof List<?> list) {
            List<@Nullable Object> copy = new ArrayList<>();
            list.forEach(member -> copy.add(frozen(member)));
            return copy;
        }
        return value;
    }

    /** From now on, until they are set again, these names may or may not have a value. */
    public void doubt(Predicate<String> names, Undecided undecided) {
        values.keySet().removeIf(names);
        doubts.add(new Doubt(names, undecided));
    }

    public void takeFrom(Learned later) {
        later.doubts.forEach(doubt -> doubt(doubt.covers(), doubt.undecided()));
        Object before =
                values.containsKey(FACTS) ? values.get(FACTS) : doubtOf(FACTS).orElse(null);
        values.putAll(later.values);
        if (gathers && later.values.get(FACTS) instanceof Map<?, ?> more) {
            values.put(FACTS, together(before, more));
        }
        loaded.putAll(later.loaded);
    }

    private static Map<String, @Nullable Object> together(@Nullable Object before, Map<?, ?> more) {
        Map<String, @Nullable Object> all = new LinkedHashMap<>();
        Optional<Undecided> rest = Optional.ofNullable(before instanceof Undecided why ? why : null);
        try {
            if (before instanceof Map<?, ?> earlier) {
                earlier.forEach((name, value) -> all.put(String.valueOf(name), value));
            }
        } catch (UnknownValueException e) {
            rest = Optional.of(new Undecided(String.valueOf(e.getMessage())));
        }
        more.forEach((name, value) -> all.put(String.valueOf(name), value));
        return rest.isPresent() ? rest.get().beyond(all) : all;
    }

    /** The part that is {@link Cacheable}, as a module that gathers facts would set it. */
    public Learned facts() {
        Learned facts = new Learned();
        Map<String, @Nullable Object> bare = new LinkedHashMap<>();
        for (String name : cacheable) {
            facts.set(name, values.get(name));
            bare.put(name.replaceFirst("^ansible_(?!local$)", ""), values.get(name));
        }
        if (!bare.isEmpty()) {
            facts.set(FACTS, bare);
        }
        return facts;
    }

    /** What is set now may or may not stay. */
    public void doubtAll(Undecided undecided) {
        doubt(Set.copyOf(values.keySet())::contains, undecided);
    }

    public void clear() {
        values.clear();
        doubts.clear();
        passed.clear();
    }

    /** The raw values that were {@link Loaded}. */
    Map<String, @Nullable Object> loaded() {
        return new LazyMap(loaded::keySet, loaded::containsKey, loaded::get);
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
        if (doubts.isEmpty()) {
            return Optional.empty();
        }
        int known = passed.getOrDefault(name, 0);
        int index = known;
        while (index < doubts.size() && !doubts.get(index).covers().test(name)) {
            index++;
        }
        if (index > known) {
            passed.put(name, index);
        }
        return index < doubts.size() ? Optional.of(doubts.get(index).undecided()) : Optional.empty();
    }
}
