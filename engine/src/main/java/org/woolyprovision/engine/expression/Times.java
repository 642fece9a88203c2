package org.woolyprovision.engine.expression;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** The filters, methods, function and operators for times. */
final class Times {
    private static final double LAST_SECOND = 253_402_300_799.0;

    private Times() {}

    static void addFilters(Library filters) {
        filters.add(
                "to_datetime",
                "format?",
                call -> TimeReader.read(call.inputString(), call.string("format", "%Y-%m-%d %H:%M:%S")));
        filters.add(
                "strftime",
                "second? utc?",
                call -> TimeFormat.write(
                        call.inputString(),
                        instant(call).atZone(call.flag("utc") ? ZoneId.of("GMT") : ZoneId.systemDefault()),
                        true));
    }

    static void addFunctions(Library functions) {
        functions.add("now", "utc? fmt?", call -> {
            Moment now = Moment.in(call.flag("utc") ? ZoneOffset.UTC : ZoneId.systemDefault(), Instant.now());
            return call.flag("fmt") ? format(now, call.string("fmt")) : now;
        });
    }

    static void addMethods(Library methods) {
        methods.add("strftime", "format", call -> format(moment(call), call.string("format")));
        methods.add(
                "isoformat",
                "sep?",
                call -> call.input() instanceof LocalDate date
                        ? date.toString()
                        : moment(call).iso(call.string("sep", "T")));
        methods.add("date", "", call -> moment(call).time().toLocalDate());
        methods.add("weekday", "", call -> moment(call).time().getDayOfWeek().getValue() - 1L);
        methods.add("isoweekday", "", call ->
                (long) moment(call).time().getDayOfWeek().getValue());
        methods.add(
                "timestamp",
                "",
                call -> new Elapsed(Duration.between(Instant.EPOCH, moment(call).instant())).totalSeconds());
        methods.add("total_seconds", "", call -> {
            if (call.input() instanceof Elapsed elapsed) {
                return elapsed.totalSeconds();
            }
            throw Types.mismatch(call.inputTitle(), "the difference of two times", call.input());
        });
    }

    /** An attribute of a time or of a difference; null if {@code owner} is neither, or has none of this name. */
    static @Nullable Long part(@Nullable Object owner, String name) {
        Moment moment = asMoment(owner);
        Integer part = moment == null ? null : moment.part(name);
        return owner instanceof Elapsed elapsed ? elapsed.part(name) : part == null ? null : Long.valueOf(part);
    }

    /** How far {@code left} is beyond {@code right}; null unless both are times or both are differences. */
    static @Nullable Duration between(@Nullable Object left, @Nullable Object right) {
        if (left instanceof Elapsed first && right instanceof Elapsed second) {
            return first.duration().minus(second.duration());
        }
        Moment first = asMoment(left);
        Moment second = asMoment(right);
        return first == null || second == null ? null : first.since(second);
    }

    /** The sum or difference; null if the operator does not apply to these values. */
    static @Nullable Object apply(@Nullable Object left, String operator, @Nullable Object right) {
        if (operator.matches("[-+]") && left instanceof Moment moment && right instanceof Elapsed elapsed) {
            Duration shift = operator.equals("+")
                    ? elapsed.duration()
                    : elapsed.duration().negated();
            return new Moment(moment.time().plus(shift), moment.offset());
        }
        Duration difference = operator.equals("-") ? between(left, right) : null;
        return difference == null ? null : new Elapsed(difference);
    }

    private static @Nullable Moment asMoment(@Nullable Object value) {
        return value instanceof LocalDate date
                ? new Moment(date.atStartOfDay(), null)
                : value instanceof Moment moment ? moment : null;
    }

    private static Moment moment(Call call) {
        Moment moment = asMoment(call.input());
        if (moment == null) {
            throw call.error(
                    "belongs to times, not to " + Types.describe(call.input()), "make one with \"| to_datetime\"");
        }
        return moment;
    }

    private static String format(Moment moment, String format) {
        ZoneOffset offset = moment.offset();
        return TimeFormat.write(
                format, moment.time().atZone(offset == null ? ZoneId.systemDefault() : offset), offset != null);
    }

    private static Instant instant(Call call) {
        if (call.get("second") == null) {
            return Instant.now().truncatedTo(ChronoUnit.SECONDS);
        }
        Double seconds = NumberText.real(Values.text(call.get("second")));
        if (seconds == null || !Double.isFinite(seconds) || Math.abs(seconds) > LAST_SECOND) {
            throw call.error("needs the seconds since 1970", "write FORMAT | strftime(SECONDS)");
        }
        return Instant.ofEpochSecond((long) Math.floor(seconds));
    }
}
