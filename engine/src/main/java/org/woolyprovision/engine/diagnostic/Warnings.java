package org.woolyprovision.engine.diagnostic;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.woolyprovision.engine.ambient.Ambient;

/** Takes the faults that stop nothing, from wherever a file is read, to whoever shows them. */
public final class Warnings {
    private static final Ambient<Consumer<String>> LISTENER = new Ambient<>();

    private Warnings() {}

    /** {@code listener} hears what {@code work} notes, on this thread and on those that it starts. */
    public static <T> T during(Consumer<String> listener, Supplier<T> work) {
        return LISTENER.during(listener, work);
    }

    public static void note(String warning) {
        Consumer<String> listener = LISTENER.get();
        if (listener != null) {
            listener.accept(warning);
        }
    }
}
