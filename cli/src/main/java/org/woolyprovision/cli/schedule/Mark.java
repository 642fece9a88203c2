package org.woolyprovision.cli.schedule;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.cli.json.Fields;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Json;

/** The first line of our units: a comment that says that they are ours, and what they were made from. */
final class Mark {
    private static final String START = "# wooly-provision schedule: ";
    private static final int FORMAT = 1;

    private Mark() {}

    static String of(Schedule schedule) {
        return START
                + Json.write(new Fields()
                        .with("format", FORMAT)
                        .with("name", schedule.name())
                        .with("calendar", schedule.calendar())
                        .with("folder", schedule.folder().toString())
                        .with("report_dir", schedule.reportFolder().toString())
                        .with("arguments", schedule.arguments())
                        .toMap());
    }

    /** Empty for a unit that is not ours. That includes a copy of ours under another name. */
    static Optional<Schedule> read(Path file, Scope scope, String unit) {
        String line = unit.lines().findFirst().orElse("").replaceFirst("^\uFEFF", "");
        if (!line.startsWith(START)) {
            return Optional.empty();
        }
        Map<?, ?> fields = parse(file, line.substring(START.length()));
        if (!(fields.get("format") instanceof Number format) || format.intValue() < FORMAT) {
            throw damaged(file);
        }
        if (format.intValue() > FORMAT) {
            throw new InputException(
                    file + " was written by a newer wooly-provision", "use that version to change or remove it");
        }
        if (fields.get("name") instanceof String name
                && fields.get("calendar") instanceof String calendar
                && fields.get("folder") instanceof String folder
                && fields.get("report_dir") instanceof String reports
                && fields.get("arguments") instanceof List<?> arguments) {
            List<String> words = arguments.stream().map(String::valueOf).toList();
            return Optional.of(new Schedule(name, scope, calendar, Path.of(folder), Path.of(reports), words))
                    .filter(schedule -> file.endsWith(schedule.service()) || file.endsWith(schedule.timer()));
        }
        throw damaged(file);
    }

    private static Map<?, ?> parse(Path file, String json) {
        try {
            return Json.read(json) instanceof Map<?, ?> fields ? fields : Map.of();
        } catch (InputException notJson) {
            throw damaged(file);
        }
    }

    private static InputException damaged(Path file) {
        return new InputException(
                "the first line of " + file + " is damaged", "move the file away, and install the schedule again");
    }
}
