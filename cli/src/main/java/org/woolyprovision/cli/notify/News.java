package org.woolyprovision.cli.notify;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.json.DriftDocument;
import org.woolyprovision.cli.json.Fields;
import org.woolyprovision.cli.summary.AlikeFindings;
import org.woolyprovision.cli.summary.Check;
import org.woolyprovision.cli.terminal.SafeText;
import org.woolyprovision.engine.drift.Finding;
import org.woolyprovision.slurm.hostlist.Hostlist;

/**
 * What a channel is told. It leaves this machine, so it has no diffs.
 *
 * @param fresh how many findings the channel has not heard of, counted once for each host
 * @param gone how many that it has heard of are no longer reported
 * @param report the kept JSON report, unless that could not be written
 */
public record News(Check check, int fresh, int gone, Optional<Path> report) {
    private static final int FORMAT_VERSION = 1;

    /** Holds no text from a host, because a chat service reads markup and mentions in it. */
    String sentence() {
        String counts = check.report().isEmpty() ? "" : " Findings: " + fresh + " new, " + gone + " gone.";
        return check.name() + ": " + check.headline() + "." + counts;
    }

    /** For a mail. No line starts with a host's text, so none can be a header, or a command to the mail program. */
    String text() {
        List<String> lines = new ArrayList<>(List.of(sentence(), ""));
        check.errors().forEach(error -> lines.add("error: " + error));
        check.report().flatMap(found -> found.stopped()).ifPresent(why -> lines.add("stopped: " + why));
        for (AlikeFindings alike : alarms()) {
            Finding finding = alike.first();
            lines.add(finding.severity().word() + " " + Hostlist.compress(alike.hosts()) + ": " + finding.subject()
                    + " (" + finding.cause().label() + ")");
        }
        report.ifPresent(file -> lines.add("Report: " + file));
        return lines.stream().map(line -> SafeText.escape(line) + "\n").collect(Collectors.joining());
    }

    Map<String, @Nullable Object> json() {
        return new Fields()
                .with("format_version", FORMAT_VERSION)
                .with("text", sentence())
                .with("name", check.name())
                .with("outcome", Fields.word(check.ending()))
                .with("complete", check.complete())
                .with("finished", DriftDocument.time(check.finished()))
                .with("new", fresh)
                .with("gone", gone)
                .with("report", report.map(Path::toString))
                .with("findings", alarms().stream().map(News::finding).toList())
                .toMap();
    }

    private static Map<String, @Nullable Object> finding(AlikeFindings alike) {
        Finding finding = alike.first();
        return new Fields()
                .with("id", finding.id())
                .with("severity", finding.severity().word())
                .with("cause", finding.cause().word())
                .with("subject", finding.subject())
                .with("hosts", alike.hosts())
                .toMap();
    }

    private List<AlikeFindings> alarms() {
        return AlikeFindings.inKind(
                check.findings().stream().filter(Finding::alarms).toList());
    }
}
