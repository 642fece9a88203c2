package org.woolyprovision.core.file;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a time as Python's {@code strptime} does, in English. */
final class TimeFormat {
    private static final Pattern PIECE = Pattern.compile("(?s)%(.?)|\\s+|.");
    private static final String SIXTY = "[0-5]?\\d";
    private static final Map<String, String> FIELDS = Map.ofEntries(
            Map.entry("Y", "\\d{4}"),
            Map.entry("y", "\\d\\d"),
            Map.entry("m", "1[0-2]|0?[1-9]"),
            Map.entry("d", "3[01]|[12]\\d|[0 ]?[1-9]"),
            Map.entry("j", "\\d{1,3}"),
            Map.entry("H", "2[0-3]|[01]?\\d"),
            Map.entry("I", "1[0-2]|0?[1-9]"),
            Map.entry("p", "am|pm"),
            Map.entry("M", SIXTY),
            Map.entry("S", "6[01]|" + SIXTY),
            Map.entry("f", "\\d{1,6}"),
            Map.entry("b", "[a-z]{3}"),
            Map.entry("B", "[a-z]{3,9}"),
            Map.entry("a", "[a-z]{3}"),
            Map.entry("A", "[a-z]{6,9}"),
            Map.entry("z", "z|[-+]\\d\\d:?\\d\\d"),
            Map.entry("Z", "[a-z]{3,5}"),
            Map.entry("%", "%"));

    private TimeFormat() {}

    /** Refuses with {@link IllegalArgumentException}. A time zone is read and dropped, as Ansible drops it. */
    static LocalDateTime parse(String text, String format) {
        List<String> letters = new ArrayList<>();
        String plain = format.replace("%c", "%a %b %d %H:%M:%S %Y")
                .replace("%x", "%m/%d/%y")
                .replace("%X", "%H:%M:%S");
        String regex = PIECE.matcher(plain).replaceAll(piece -> Matcher.quoteReplacement(translate(piece, letters)));
        Matcher match = Pattern.compile(regex, Pattern.CASE_INSENSITIVE).matcher(text);
        String misfit = "the time \"" + text + "\" does not fit the format \"" + format + "\"";
        if (!match.matches()) {
            throw new IllegalArgumentException(misfit);
        }
        Map<String, String> fields = new HashMap<>();
        for (int i = 0; i < letters.size(); i++) {
            fields.put(letters.get(i), match.group(i + 1).strip().toUpperCase(Locale.ROOT));
        }
        try {
            return assemble(fields);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(misfit + ": there is no such day", e);
        }
    }

    private static String translate(MatchResult piece, List<String> letters) {
        if (piece.group(1) == null) {
            return piece.group().isBlank() ? "\\s+" : Pattern.quote(piece.group());
        }
        String field = FIELDS.get(piece.group(1));
        if (field == null) {
            throw new IllegalArgumentException(
                    "a format of time cannot have " + piece.group() + "; use %Y, %m, %d, %H, %M and %S");
        }
        letters.add(piece.group(1));
        return "(" + field + ")";
    }

    private static LocalDateTime assemble(Map<String, String> fields) {
        int shortYear = number(fields, "y", -1);
        int year = number(fields, "Y", shortYear < 0 ? 1900 : shortYear + (shortYear <= 68 ? 2000 : 1900));
        String monthName = fields.getOrDefault("B", fields.getOrDefault("b", "JAN"));
        Month named = Arrays.stream(Month.values())
                .filter(month -> month.name().startsWith(monthName))
                .findFirst()
                .orElseThrow(() -> new DateTimeException(monthName));
        LocalDate day = fields.containsKey("j")
                ? LocalDate.ofYearDay(year, number(fields, "j", 1))
                : LocalDate.of(year, number(fields, "m", named.getValue()), number(fields, "d", 1));
        int hour = number(fields, "H", number(fields, "I", 0) % 12 + ("PM".equals(fields.get("p")) ? 12 : 0));
        return day.atTime(hour, number(fields, "M", 0)).plusSeconds(number(fields, "S", 0));
    }

    private static int number(Map<String, String> fields, String letter, int otherwise) {
        String digits = fields.get(letter);
        return digits == null ? otherwise : Integer.parseInt(digits);
    }
}
