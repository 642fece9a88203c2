package org.woolyprovision.engine.diagnostic;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes the faults that stop nothing, from wherever a file is read, to whoever shows them. */
public final class Warnings {
    // Files are opened deep in loaders and modules, on workers that the run's own thread starts.
    private static final InheritableThreadLocal<@Nullable Consumer<String>> LISTENER = new InheritableThreadLocal<>();

    private Warnings() {}

    /** {@code listener} hears what {@code work} notes, on this thread and on those that it starts. */
    public static <T> T during(Consumer<String> listener, Supplier<T> work) {
        Consumer<String> outer = LISTENER.get();
        LISTENER.set(listener);
        try {
            return work.get();
        } finally {
            LISTENER.set(outer);
        }
    }

    public static void note(String warning) {
        Consumer<String> listener = LISTENER.get();
        if (listener != null) {
            listener.accept(warning);
        }
    }
}
