package org.woolyprovision.engine.expression;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Python's {@code timedelta}: what lies between two {@link Moment}s. */
record Elapsed(Duration duration) {
    private static final long DAY = 86_400;

    /** An attribute such as {@code days}; null if there is none of this name. */
    @Nullable
    Long part(String name) {
        return switch (name) {
            case "days" -> Long.valueOf(Math.floorDiv(duration.toSeconds(), DAY));
            case "seconds" -> Long.valueOf(Math.floorMod(duration.toSeconds(), DAY));
            case "microseconds" -> Long.valueOf(duration.toNanosPart() / 1000);
            default -> null;
        };
    }

    double totalSeconds() {
        return BigDecimal.valueOf(duration.toSeconds())
                .add(BigDecimal.valueOf(duration.toNanosPart(), 9))
                .doubleValue();
    }

    @Override
    public String toString() {
        long days = Math.floorDiv(duration.toSeconds(), DAY);
        Duration rest = duration.minusDays(days);
        return (days == 0 ? "" : days + (Math.abs(days) == 1 ? " day, " : " days, "))
                + String.format(Locale.ROOT, "%d:%02d:%02d", rest.toHours(), rest.toMinutesPart(), rest.toSecondsPart())
                + (rest.toNanosPart() == 0 ? "" : String.format(Locale.ROOT, ".%06d", rest.toNanosPart() / 1000));
    }
}
