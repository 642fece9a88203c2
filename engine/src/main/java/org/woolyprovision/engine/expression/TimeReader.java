package org.woolyprovision.engine.expression;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;

/** Python's {@code strptime}. */
public final class TimeReader {
    private static final Pattern PIECE = Pattern.compile("(?s)%(.?)|\\s+|.");

    private TimeReader() {}

    public static Moment read(String text, String format) {
        List<String> letters = new ArrayList<>();
        Matcher match = Pattern.compile("(?i)" + regex(format, letters)).matcher(text);
        try {
            if (match.matches()) {
                Map<String, String> fields = new HashMap<>();
                IntStream.range(0, letters.size())
                        .forEach(index -> fields.put(
                                letters.get(index), match.group(index + 1).strip()));
                return moment(fields);
            }
        } catch (DateTimeException e) {
            throw new InputException("this text names a time that does not exist", "check the day and the month");
        }
        throw new InputException(
                "this text is not a time of the form " + format, "give its form, as in to_datetime('%Y-%m-%d')");
    }

    private static String regex(String format, List<String> letters) {
        return PIECE.matcher(format).replaceAll(piece -> {
            String letter = piece.group(1);
            if (letter == null || letter.equals("%")) {
                return Matcher.quoteReplacement(
                        piece.group().isBlank() ? "\\s+" : Pattern.quote(letter == null ? piece.group() : "%"));
            } else if (letter.matches("[cxX]")) {
                return Matcher.quoteReplacement(
                        regex(TimeFormat.SHORTHANDS.getOrDefault(letter, "").replace("%e", "%d"), letters));
            }
            letters.add(letter);
            return Matcher.quoteReplacement("(" + field(letter) + ")");
        });
    }

    private static String field(String letter) {
        return switch (letter) {
            case "Y" -> "\\d{4}";
            case "y" -> "\\d\\d";
            case "m", "I" -> "1[0-2]|0?[1-9]";
            case "d" -> "3[01]|[12]\\d|[0 ]?[1-9]";
            case "j" -> "\\d{1,3}";
            case "H" -> "2[0-3]|[01]?\\d";
            case "M", "S" -> "[0-5]?\\d";
            case "f" -> "\\d{1,6}";
            case "p" -> "[ap]m";
            case "a", "b" -> "[a-z]{3}";
            case "A", "B", "Z" -> "[a-z]{3,9}";
            case "z" -> "Z|[-+]\\d\\d:?\\d\\d";
            default ->
                throw new InputException(
                        "a time cannot be read with %" + letter,
                        "use %Y %y %m %b %B %d %j %a %A %H %I %p %M %S %f %z and %Z");
        };
    }

    private static Moment moment(Map<String, String> fields) {
        int year = fields.containsKey("y") ? 1969 + (number(fields, "y", 0) + 31) % 100 : number(fields, "Y", 1900);
        String name = fields.getOrDefault("B", fields.get("b"));
        LocalDate date = fields.containsKey("j")
                ? LocalDate.ofYearDay(year, number(fields, "j", 1))
                : LocalDate.of(year, name == null ? number(fields, "m", 1) : month(name), number(fields, "d", 1));
        int hour = fields.containsKey("I")
                ? number(fields, "I", 0) % 12 + ("pm".equalsIgnoreCase(fields.get("p")) ? 12 : 0)
                : number(fields, "H", 0);
        int nanos = Integer.parseInt((fields.getOrDefault("f", "") + "000000000").substring(0, 9));
        String zone = fields.get("z");
        return new Moment(
                date.atTime(hour, number(fields, "M", 0), number(fields, "S", 0), nanos),
                zone == null ? null : ZoneOffset.of(zone));
    }

    private static int month(String name) {
        return Stream.of(Month.values())
                .filter(month -> month.name().startsWith(name.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(() -> new DateTimeException("no such month"))
                .getValue();
    }

    private static int number(Map<String, String> fields, String letter, int otherwise) {
        String digits = fields.get(letter);
        return digits == null ? otherwise : Integer.parseInt(digits);
    }
}
