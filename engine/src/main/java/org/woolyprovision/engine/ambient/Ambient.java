package org.woolyprovision.engine.ambient;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value of the command in hand. Files are opened and values decrypted deep in loaders, templates and modules, on workers
 * that the command's own thread starts, and several commands may run in one Java.
 */
public final class Ambient<V> {
    @SuppressWarnings("ThreadLocalUsage") // Each Ambient is itself a constant.
    private final InheritableThreadLocal<@Nullable V> current = new InheritableThreadLocal<>();

    /** {@code work} sees {@code value}, on this thread and on those that it starts. */
    public <T> T during(V value, Supplier<T> work) {
        V outer = current.get();
        current.set(value);
        try {
            return work.get();
        } finally {
            current.set(outer);
        }
    }

    /** Null outside {@link #during}. */
    public @Nullable V get() {
        return current.get();
    }
}
