package org.woolyprovision.cli.schedule;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.cli.files.OwnTemplates;
import org.woolyprovision.engine.diagnostic.InputException;

/** A schedule's two unit files, by the quoting rules of systemd.syntax(7) and systemd.service(5). */
public final class UnitText {
    private UnitText() {}

    /** Each unit's name and text. */
    public static Map<String, String> of(Schedule schedule, Launch launch) {
        Map<String, Object> values = Map.of(
                "mark", Mark.of(schedule),
                "name", schedule.name(),
                "system", schedule.scope() == Scope.SYSTEM,
                "calendar", bare("the calendar time", schedule.calendar()),
                "folder", folder(schedule.folder()),
                "environment",
                        launch.environment().entrySet().stream()
                                .map(variable -> quoted(variable.getKey() + "=" + variable.getValue()))
                                .toList(),
                "command",
                        command(Stream.concat(launch.command().stream(), schedule.arguments().stream())
                                .toList()));
        Map<String, String> units = new LinkedHashMap<>();
        units.put(schedule.service(), OwnTemplates.render(UnitText.class, "drift.service.ftl", values));
        units.put(schedule.timer(), OwnTemplates.render(UnitText.class, "drift.timer.ftl", values));
        return units;
    }

    /** Quotes do not stop systemd from putting in a variable. */
    private static String command(List<String> words) {
        return words.stream().map(word -> quoted(word.replace("$", "$$"))).collect(Collectors.joining(" "));
    }

    private static String quoted(String word) {
        if (word.matches("[A-Za-z0-9_./=:,@+-]+")) {
            return word;
        }
        StringBuilder text = new StringBuilder("\"");
        for (char character : word.replace("%", "%%").toCharArray()) {
            if (isControl(character)) {
                text.append(String.format(Locale.ROOT, "\\x%02x", (int) character));
            } else {
                text.append(character == '"' || character == '\\' ? "\\" : "").append(character);
            }
        }
        return text.append('"').toString();
    }

    /** A slash at the end keeps a blank from being dropped, and a backslash from joining the next line. */
    private static String folder(Path folder) {
        String path = bare("the folder's path", folder.toString());
        return path.endsWith(" ") || path.endsWith("\\") ? path + "/" : path;
    }

    /** For a setting that knows neither quotes nor escapes. */
    private static String bare(String what, String value) {
        if (value.chars().anyMatch(UnitText::isControl)) {
            throw new InputException(
                    what + " has a control character, which a systemd unit cannot hold",
                    "do without line breaks, tabs and the like");
        }
        return value.replace("%", "%%");
    }

    private static boolean isControl(int character) {
        return character < ' ' || character == 0x7f;
    }
}
