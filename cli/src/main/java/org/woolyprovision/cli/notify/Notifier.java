package org.woolyprovision.cli.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.cli.report.ReportFolder;
import org.woolyprovision.cli.summary.Check;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.drift.Cause;
import org.woolyprovision.engine.drift.DriftReport;
import org.woolyprovision.engine.drift.Finding;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.local.Reasons;

/** Tells each channel of a check whose findings are not those that the channel last heard of. */
public final class Notifier {
    private Notifier() {}

    public static void probe(ReportFolder folder) {
        Told.read(file(folder));
    }

    /** Returns what went wrong. News is put on record after it is sent, so a crash repeats it and never loses it. */
    public static List<String> tell(List<Channel> channels, Check check, ReportFolder folder, Optional<Path> report) {
        List<String> failures = new ArrayList<>();
        if (channels.isEmpty()) {
            return failures;
        }
        Map<String, Told> told;
        try {
            told = Told.read(file(folder));
        } catch (InputException e) {
            return List.of("nobody was notified: " + e.getMessage());
        }
        for (Channel channel : channels) {
            Told before = told.getOrDefault(channel.word(), Told.NOTHING);
            Told now =
                    new Told(check.report().isPresent() ? findings(check) : before.findings(), trouble(check), false);
            if (now.equals(before)) {
                continue;
            }
            try {
                channel.send(new News(check, now.beyond(before), before.beyond(now), report.map(Path::toAbsolutePath)));
                told.put(channel.word(), now);
            } catch (IOException e) {
                failures.add("the notification by " + channel.word() + " failed, and the next run will try again: "
                        + Reasons.of(e));
                told.put(channel.word(), new Told(before.findings(), before.trouble(), true));
            }
            try {
                Told.write(file(folder), told);
            } catch (IOException e) {
                failures.add(file(folder) + " could not be written: " + Reasons.of(e));
            }
        }
        return failures;
    }

    /** Messages, and the details of anything but a path, hold times and counters that differ every night. */
    private static Set<String> findings(Check check) {
        return check.findings().stream()
                .filter(Finding::alarms)
                .map(finding -> digest(List.of(
                        finding.host(),
                        finding.id(),
                        finding.cause().word(),
                        finding.severity().word(),
                        finding.diff(),
                        finding.cause() == Cause.CHANGED_ON_HOST || finding.cause() == Cause.NOT_APPLIED
                                ? finding.details()
                                : List.of())))
                .collect(Collectors.toSet());
    }

    private static String trouble(Check check) {
        List<String> reasons = Stream.concat(
                        check.errors().stream().map(Diagnostic::summary),
                        check.report().flatMap(DriftReport::stopped).stream())
                .toList();
        return reasons.isEmpty() ? "" : digest(reasons);
    }

    private static String digest(List<?> parts) {
        return UUID.nameUUIDFromBytes(Json.write(parts).getBytes(UTF_8)).toString();
    }

    private static Path file(ReportFolder folder) {
        return folder.path().resolve(folder.name() + "-notified.json");
    }
}
