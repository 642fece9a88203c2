package org.woolyprovision.core.facts;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The host's date and time. */
final class Clock {
    private static final Map<String, String> LOCAL_FORMS = Map.ofEntries(
            Map.entry("year", "uuuu"),
            Map.entry("month", "MM"),
            Map.entry("weekday", "EEEE"),
            Map.entry("day", "dd"),
            Map.entry("hour", "HH"),
            Map.entry("minute", "mm"),
            Map.entry("second", "ss"),
            Map.entry("date", "uuuu-MM-dd"),
            Map.entry("time", "HH:mm:ss"),
            Map.entry("iso8601_basic", "uuuuMMdd'T'HHmmssSSSSSS"),
            Map.entry("iso8601_basic_short", "uuuuMMdd'T'HHmmss"));

    private Clock() {}

    /** The first row is now; the others are the zone in January and in July. */
    static Map<String, Object> facts(Answers answers) {
        List<List<String>> rows = answers.rows("date");
        if (rows.isEmpty() || rows.get(0).size() < 4) {
            return Map.of();
        }
        List<String> now = rows.get(0);
        OffsetDateTime local = Instant.ofEpochSecond(
                        Long.parseLong(now.get(0)), Answers.number(now.get(1)).orElse(0L))
                .atOffset(ZoneOffset.of(now.get(2)));
        OffsetDateTime universal = local.withOffsetSameInstant(ZoneOffset.UTC);
        int weekday = local.getDayOfWeek().getValue();
        Map<String, Object> time = new TreeMap<>();
        LOCAL_FORMS.forEach((name, form) -> time.put(name, format(local, form)));
        time.put("weekday_number", String.valueOf(weekday % 7));
        time.put("weeknumber", String.format(Locale.ROOT, "%02d", (local.getDayOfYear() + 7 - weekday) / 7));
        time.put("epoch", now.get(0));
        time.put("epoch_int", now.get(0));
        time.put("iso8601", format(universal, "uuuu-MM-dd'T'HH:mm:ss'Z'"));
        time.put("iso8601_micro", format(universal, "uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'"));
        time.put("tz", now.get(3));
        time.put("tz_offset", now.get(2));
        time.put(
                "tz_dst",
                rows.stream()
                        .filter(row -> row.size() == 2)
                        .max(Comparator.comparing(row -> Integer.parseInt(row.get(0))))
                        .map(row -> row.get(1))
                        .orElse(now.get(3)));
        return Map.of("date_time", time);
    }

    private static String format(OffsetDateTime time, String form) {
        return DateTimeFormatter.ofPattern(form, Locale.ENGLISH).format(time);
    }
}
