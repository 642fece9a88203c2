package org.woolyprovision.slurm.syntax;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Remembers the last few results of a pure function, because many hosts hold the same files. */
public final class Memo<K, V> {
    private final Map<K, V> recent = new LinkedHashMap<>(16, 0.75f, true);
    private final int capacity;

    public Memo(int capacity) {
        this.capacity = capacity;
    }

    /** Works under the lock, so that hosts that ask at the same moment wait for one result. */
    public synchronized V get(K key, Supplier<V> compute) {
        V value = recent.get(key);
        if (value == null) {
            value = compute.get();
            recent.put(key, value);
            if (recent.size() > capacity) {
                recent.remove(recent.keySet().iterator().next());
            }
        }
        return value;
    }
}
