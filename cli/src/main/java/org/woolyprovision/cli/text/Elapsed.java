package org.woolyprovision.cli.text;

import java.time.Duration;
import java.util.Locale;

/** Lengths of time, for people. */
final class Elapsed {
    private Elapsed() {}

    static String words(Duration time) {
        return time.toMinutes() == 0
                ? String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0)
                : time.toMinutes() + " min " + time.toSecondsPart() + " s";
    }

    static String clock(Duration time) {
        return String.format(Locale.ROOT, "%d:%02d", time.toMinutes(), time.toSecondsPart());
    }
}
