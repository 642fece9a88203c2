package org.woolyprovision.engine.expression;

import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The C library's {@code strftime}, in its default locale. */
final class TimeFormat {
    static final Map<String, String> SHORTHANDS = Map.of(
            "c",
            "%a %b %e %H:%M:%S %Y",
            "D",
            "%m/%d/%y",
            "x",
            "%m/%d/%y",
            "F",
            "%Y-%m-%d",
            "T",
            "%H:%M:%S",
            "X",
            "%H:%M:%S",
            "R",
            "%H:%M",
            "r",
            "%I:%M:%S %p");

    private static final Pattern FIELD = Pattern.compile("%([-_0^]?)([A-Za-z%])");
    private static final Map<String, String> NAMES =
            Map.of("a", "EEE", "A", "EEEE", "b", "MMM", "h", "MMM", "B", "MMMM", "p", "a");

    private TimeFormat() {}

    /** Without {@code hasZone}, the fields for the zone are empty. */
    static String write(String format, ZonedDateTime time, boolean hasZone) {
        return FIELD.matcher(format).replaceAll(field -> {
            String text = field(field.group(2), time, hasZone).orElse(field.group());
            String digits = text.matches("[ 0]+\\d+") ? text.replaceFirst("^[ 0]+(?=.)", "") : text;
            return Matcher.quoteReplacement(
                    switch (field.group(1)) {
                        case "-" -> digits;
                        case "_" -> Strings.padding(digits, text.length(), " ") + digits;
                        case "0" -> Strings.padding(digits, text.length(), "0") + digits;
                        case "^" -> text.toUpperCase(Locale.ROOT);
                        default -> text;
                    });
        });
    }

    private static Optional<String> field(String letter, ZonedDateTime time, boolean hasZone) {
        if (SHORTHANDS.containsKey(letter)) {
            return Optional.of(write(SHORTHANDS.get(letter), time, hasZone));
        } else if (NAMES.containsKey(letter)) {
            return Optional.of(named(NAMES.get(letter), time));
        }
        int weekday = time.getDayOfWeek().getValue();
        return Optional.ofNullable(
                switch (letter) {
                    case "Y" -> number("%d", time.getYear());
                    case "y" -> number("%02d", time.getYear() % 100);
                    case "C" -> number("%02d", time.getYear() / 100);
                    case "G" -> number("%d", time.get(IsoFields.WEEK_BASED_YEAR));
                    case "g" -> number("%02d", time.get(IsoFields.WEEK_BASED_YEAR) % 100);
                    case "m" -> number("%02d", time.getMonthValue());
                    case "d" -> number("%02d", time.getDayOfMonth());
                    case "e" -> number("%2d", time.getDayOfMonth());
                    case "j" -> number("%03d", time.getDayOfYear());
                    case "H", "k" -> number(letter.equals("H") ? "%02d" : "%2d", time.getHour());
                    case "I", "l" -> number(letter.equals("I") ? "%02d" : "%2d", (time.getHour() + 11) % 12 + 1);
                    case "P" -> time.getHour() < 12 ? "am" : "pm";
                    case "M" -> number("%02d", time.getMinute());
                    case "S" -> number("%02d", time.getSecond());
                    case "f" -> number("%06d", time.getNano() / 1000);
                    case "s" -> number("%d", time.toEpochSecond());
                    case "u" -> number("%d", weekday);
                    case "w" -> number("%d", weekday % 7);
                    case "U" -> number("%02d", (time.getDayOfYear() + 6 - weekday % 7) / 7);
                    case "W" -> number("%02d", (time.getDayOfYear() + 7 - weekday) / 7);
                    case "V" -> number("%02d", time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
                    case "z" -> hasZone ? named("xx", time) : "";
                    case "Z" -> hasZone ? named("zzz", time).replaceFirst("^Z$|^(?=[-+])", "UTC") : "";
                    case "n" -> "\n";
                    case "t" -> "\t";
                    case "%" -> "%";
                    default -> null;
                });
    }

    private static String named(String pattern, ZonedDateTime time) {
        return DateTimeFormatter.ofPattern(pattern, Locale.US).format(time);
    }

    private static String number(String format, long value) {
        return String.format(Locale.ROOT, format, value);
    }
}
