package org.woolyprovision.engine.expression;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/**
 * Python's {@code datetime}.
 *
 * @param offset null where the time has no zone
 */
public record Moment(LocalDateTime time, @Nullable ZoneOffset offset) {

    /** What this machine's clock shows at {@code instant}. */
    public static Moment local(Instant instant) {
        return in(ZoneId.systemDefault(), instant);
    }

    static Moment in(ZoneId zone, Instant instant) {
        return new Moment(LocalDateTime.ofInstant(instant.truncatedTo(ChronoUnit.MICROS), zone), null);
    }

    Instant instant() {
        return time.atZone(offset == null ? ZoneId.systemDefault() : offset).toInstant();
    }

    /** How long after {@code other} this is. */
    Duration since(Moment other) {
        if ((offset == null) != (other.offset == null)) {
            throw new InputException("only one of these times has a zone", "read both with %z, or neither");
        }
        return offset == null ? Duration.between(other.time, time) : Duration.between(other.instant(), instant());
    }

    /** An attribute such as {@code year}; null if there is none of this name. */
    @Nullable
    Integer part(String name) {
        return switch (name) {
            case "year" -> time.getYear();
            case "month" -> time.getMonthValue();
            case "day" -> time.getDayOfMonth();
            case "hour" -> time.getHour();
            case "minute" -> time.getMinute();
            case "second" -> time.getSecond();
            case "microsecond" -> time.get(ChronoField.MICRO_OF_SECOND);
            default -> null;
        };
    }

    String iso(String separator) {
        return time.toLocalDate()
                + separator
                + DateTimeFormatter.ofPattern(
                                time.get(ChronoField.MICRO_OF_SECOND) == 0 ? "HH:mm:ss" : "HH:mm:ss.SSSSSS",
                                Locale.ROOT)
                        .format(time)
                + (offset == null ? "" : offset.getId().replace("Z", "+00:00"));
    }

    @Override
    public String toString() {
        return iso(" ");
    }
}
