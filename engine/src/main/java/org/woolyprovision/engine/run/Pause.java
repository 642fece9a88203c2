package org.woolyprovision.engine.run;

import java.time.Duration;

/** Waiting between the tries of a task, or the items of a loop. */
final class Pause {
    private static final long STEP_MILLIS = 100;

    private Pause() {}

    /** Returns false if Ctrl-C cut it short. After an earlier Ctrl-C only clean-up runs, and that waits in full. */
    static boolean of(Duration length, RunState run, boolean cleaningUp) {
        long end = System.nanoTime() + length.toNanos();
        try {
            while (cleaningUp || !run.wasInterrupted()) {
                long left = Duration.ofNanos(end - System.nanoTime()).toMillis();
                if (left <= 0) {
                    return true;
                }
                Thread.sleep(Math.min(left, STEP_MILLIS));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return false;
    }
}
