package org.woolyprovision.engine.lookup;

import java.util.function.Supplier;

/** Marks the evaluation of a task that may never run. No lookup starts a command for it: the output is unknown. */
public final class Foresight {
    // By thread, since a lookup may lie behind any number of variables, another host's among them.
    private static final ThreadLocal<Boolean> ON = ThreadLocal.withInitial(() -> false);

    private Foresight() {}

    public static <T> T during(Supplier<T> work) {
        boolean before = isOn();
        ON.set(true);
        try {
            return work.get();
        } finally {
            ON.set(before);
        }
    }

    static boolean isOn() {
        return ON.get();
    }
}
