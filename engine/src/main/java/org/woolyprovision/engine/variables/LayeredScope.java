package org.woolyprovision.engine.variables;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Lookups;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;

/** Layers of variables, highest first. Templates are evaluated on first use. Belongs to one thread. */
final class LayeredScope implements Scope {
    private static final int DEEPEST_REFERENCE = 64;
    private static final int USUAL_LAYERS = 16;
    // Counted by thread, since a circle may lead through another host's scope by way of hostvars.
    private static final ThreadLocal<AtomicInteger> DEPTH = ThreadLocal.withInitial(AtomicInteger::new);

    private final List<Layer> layers = new ArrayList<>(USUAL_LAYERS);
    private final Map<String, @Nullable Object> evaluated = new HashMap<>();

    private final Set<String> underWay = new HashSet<>();

    private record Layer(Map<String, ? extends @Nullable Object> values, boolean raw) {}

    private final Lookups lookups;

    LayeredScope(Lookups lookups) {
        this.lookups = lookups;
    }

    @Override
    public Lookups lookups() {
        return lookups;
    }

    /** The templates of the other variables see the new ones too. */
    @Override
    public Scope with(Map<String, @Nullable Object> more) {
        LayeredScope upper = new LayeredScope(lookups).data(more);
        upper.layers.addAll(layers);
        return upper;
    }

    /** Adds, below the others, a layer that may hold templates. */
    LayeredScope raw(Map<String, ? extends @Nullable Object> values) {
        return add(values, true);
    }

    /** Adds, below the others, a layer of finished values. */
    LayeredScope data(Map<String, ? extends @Nullable Object> values) {
        return add(values, false);
    }

    // Most layers are empty, and a name that is not set is looked for in all. Only a lazy one can fill later.
    private LayeredScope add(Map<String, ? extends @Nullable Object> values, boolean raw) {
        if (values instanceof LazyMap || !values.isEmpty()) {
            layers.add(new Layer(values, raw));
        }
        return this;
    }

    /** Adds {@code vars}, which holds every other variable of this scope. */
    LayeredScope showingItself() {
        return data(Map.of(
                "vars",
                new LazyMap(
                        () -> names().stream()
                                .filter(name -> !name.equals("vars"))
                                .toList(),
                        name -> !name.equals("vars") && has(name),
                        this::get)));
    }

    @Override
    public boolean has(String name) {
        return layerOf(name).isPresent();
    }

    @Override
    public @Nullable Object get(String name) {
        Object value = getKeepingOmitted(name);
        return evaluated.containsKey(name) ? withoutOmitted(value) : value;
    }

    private static @Nullable Object withoutOmitted(@Nullable Object value) {
        return value instanceof ItemByItem ? value : Values.withoutOmitted(value);
    }

    @Override
    public @Nullable Object getKeepingOmitted(String name) {
        Optional<Layer> layer = layerOf(name);
        if (layer.isEmpty()) {
            return null;
        }
        Object value = layer.get().values().get(name);
        if (!layer.get().raw()) {
            return value;
        }
        if (!evaluated.containsKey(name)) {
            // A mapping's values may refer to one another through its name.
            if (!underWay.add(name) && value instanceof Map<?, ?> map) {
                return keyByKey(name, map);
            }
            try {
                evaluated.put(name, evaluate(name, value));
            } finally {
                underWay.remove(name);
            }
        }
        return evaluated.get(name);
    }

    @Override
    public Set<String> names() {
        Set<String> names = new TreeSet<>();
        layers.forEach(layer -> names.addAll(layer.values().keySet()));
        return names;
    }

    private Optional<Layer> layerOf(String name) {
        for (Layer layer : layers) {
            if (layer.values().containsKey(name)) {
                if (layer.values().get(name) instanceof Undecided undecided) {
                    throw new UnknownValueException(undecided.reason());
                }
                return Optional.of(layer);
            }
        }
        return Optional.empty();
    }

    private @Nullable Object evaluate(String name, @Nullable Object raw) {
        AtomicInteger depth = DEPTH.get();
        try {
            if (depth.incrementAndGet() > DEEPEST_REFERENCE) {
                throw new InputException(
                        "the variable \"" + name + "\" is defined in terms of itself",
                        "give the value that it builds on another name");
            }
            return Values.resolveKeepingOmitted(raw, this);
        } catch (InputException | UnknownValueException e) {
            // As in Ansible, one bad value in a mapping or a list matters only to those who read it.
            if (raw instanceof Map<?, ?> map) {
                return keyByKey(name, map);
            }
            if (raw instanceof List<?> list) {
                return new ItemByItem(name, list);
            }
            throw e;
        } finally {
            depth.decrementAndGet();
        }
    }

    private Map<String, @Nullable Object> keyByKey(String name, Map<?, ?> raw) {
        return new LazyMap(
                () -> raw.keySet().stream().map(String::valueOf).toList(),
                raw::containsKey,
                key -> raw.get(key) instanceof Map<?, ?> inner
                        ? keyByKey(name, inner)
                        : withoutOmitted(evaluate(name, raw.get(key))));
    }

    private final class ItemByItem extends AbstractList<@Nullable Object> {
        private final String name;
        private final List<?> raw;

        ItemByItem(String name, List<?> raw) {
            this.name = name;
            this.raw = raw;
        }

        @Override
        public @Nullable Object get(int index) {
            return withoutOmitted(evaluate(name, raw.get(index)));
        }

        @Override
        public int size() {
            return raw.size();
        }
    }
}
