package org.woolyprovision.cli.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.local.LocalUser;

/** One scope's service manager, through systemd's own programs. They give up on a manager that does not answer. */
record Systemd(Scope scope) {
    private static final Pattern TIME = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d) (\\d\\d:\\d\\d:\\d\\d) UTC");

    private record Answer(int exitCode, String text) {}

    static void checkCalendar(String calendar) {
        Answer answer = run(List.of("systemd-analyze", "calendar", "--", calendar));
        String examples = "write it as in 03:00, \"Mon..Fri 04:30\" or weekly; man systemd.time has the rules";
        if (answer.exitCode() != 0) {
            throw new InputException("systemd does not understand the time \"" + calendar + "\"", examples);
        }
        if (answer.text().contains("Next elapse: never")) {
            throw new InputException("the time \"" + calendar + "\" will never come", examples);
        }
    }

    /** Whether the user's manager runs while they are logged out. */
    static boolean lingers() {
        return run(List.of("loginctl", "show-user", "--property=Linger", Integer.toString(LocalUser.id())))
                .text()
                .contains("Linger=yes");
    }

    static Optional<Instant> time(String property) {
        Matcher time = TIME.matcher(property);
        return time.find()
                ? Optional.of(
                        LocalDateTime.parse(time.group(1) + "T" + time.group(2)).toInstant(ZoneOffset.UTC))
                : Optional.empty();
    }

    Map<String, String> properties(String unit) {
        Answer answer = systemctl("show", unit);
        if (answer.exitCode() != 0) {
            throw new InputException(
                    "the " + scope.word() + " systemd does not answer: " + answer.text(),
                    scope == Scope.USER
                            ? "start it with: sudo loginctl enable-linger " + LocalUser.name()
                            : "on a machine without systemd, run drift --report-dir DIR from cron");
        }
        Map<String, String> properties = new HashMap<>();
        answer.text()
                .lines()
                .map(line -> line.split("=", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> properties.put(pair[0], pair[1]));
        return properties;
    }

    void require(String... arguments) {
        Answer answer = systemctl(arguments);
        if (answer.exitCode() != 0) {
            throw new InputException(
                    scope.command("systemctl") + " " + String.join(" ", arguments) + " failed: " + answer.text(),
                    "see " + scope.command("journalctl") + " -e");
        }
    }

    /** For tidying up, where there may be nothing to tidy. */
    void attempt(String... arguments) {
        systemctl(arguments);
    }

    private Answer systemctl(String... arguments) {
        List<String> command = new ArrayList<>(List.of("systemctl", "--" + scope.word(), "--no-ask-password"));
        command.addAll(List.of(arguments));
        return run(command);
    }

    private static Answer run(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(Map.of("TZ", "UTC", "LC_ALL", "C", "SYSTEMD_COLORS", "0"));
        // su and sudo leave it unset, and systemctl --user finds the manager by it.
        builder.environment().putIfAbsent("XDG_RUNTIME_DIR", "/run/user/" + LocalUser.id());
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            String text = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Answer(process.onExit().join().exitValue(), text.strip());
        } catch (IOException e) {
            throw new InputException(
                    "a schedule needs systemd, and " + command.get(0) + " cannot be run",
                    "on a machine without systemd, run drift --report-dir DIR from cron");
        }
    }
}
