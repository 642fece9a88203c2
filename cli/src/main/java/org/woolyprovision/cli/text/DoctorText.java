package org.woolyprovision.cli.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.cli.summary.Sifted;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.slurm.doctor.Finding;
import org.woolyprovision.slurm.doctor.Fix;
import org.woolyprovision.slurm.doctor.Severity;
import org.woolyprovision.slurm.doctor.SlurmRules;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.wooly.doctor.Diagnosis;

/** {@code doctor}'s findings. Diffs start in the first column, so that {@code patch} takes them as they are. */
public final class DoctorText {
    private static final int INDENT = 10;

    private DoctorText() {}

    public static List<Line> of(Diagnosis diagnosis, Sifted findings) {
        List<Line> lines = new ArrayList<>();
        findings.shown().forEach(finding -> lines.addAll(finding(finding)));
        lines.addAll(MissText.of(diagnosis.missed()));
        diagnosis.gaps().forEach(gap -> lines.add(Line.of(Style.QUIET, gap)));
        if (findings.shown().stream()
                .anyMatch(finding -> !finding.fix().patches().isEmpty())) {
            lines.add(
                    Line.of(
                            "Make each edit in every copy of its file, unless the fix names hosts. Each diff is of the files as they are now."));
            lines.add(Line.of(SlurmRules.reload(diagnosis.version())));
        }
        String counts = Stream.of(Severity.values())
                .filter(severity -> findings.count(severity) > 0)
                .map(severity ->
                        findings.count(severity) + " " + word(severity) + (findings.count(severity) == 1 ? "" : "s"))
                .collect(Collectors.joining(", "));
        String silenced =
                findings.silenced().stream().map(Finding::id).distinct().collect(Collectors.joining(", "));
        boolean sound = findings.count(Severity.ERROR) == 0;
        lines.add(Line.of(
                        sound ? Style.GOOD : Style.ERROR,
                        counts.isEmpty() ? "Nothing wrong was found" : sound ? "No error; " + counts : counts)
                .then((diagnosis.hosts().isEmpty() ? "" : " on " + Hostlist.compress(diagnosis.hosts())) + "."
                        + (silenced.isEmpty() ? "" : " Silenced: " + silenced + ".")));
        return lines;
    }

    private static List<Line> finding(Finding finding) {
        Style style = switch (finding.severity()) {
            case ERROR -> Style.ERROR;
            case WARNING -> Style.WARNING;
            case NOTE -> Style.NOTE;
        };
        List<Line> lines = new ArrayList<>(Line.of(style, word(finding.severity()) + "[" + finding.id() + "]")
                .then(": ")
                .thenHanging(INDENT, finding.summary()));
        finding.place().ifPresent(place -> lines.addAll(field("at", place.toString())));
        if (!finding.nodes().isEmpty()) {
            lines.addAll(field("on", Hostlist.compress(finding.nodes())));
        }
        lines.addAll(field("effect", finding.effect()));
        lines.addAll(field("fix", finding.fix().text()));
        for (Fix.Patch patch : finding.fix().patches()) {
            if (!patch.hosts().isEmpty()) {
                lines.add(Line.of(" ".repeat(INDENT) + "Only on " + Hostlist.compress(patch.hosts()) + ":"));
            }
            Stream.of(patch.diff().split("\n"))
                    .map(text -> Line.of(ChangeLines.styleOf(text), text))
                    .forEach(lines::add);
        }
        finding.fix().commands().forEach(command -> lines.add(Line.of(" ".repeat(INDENT) + "$ " + command)));
        lines.add(Line.EMPTY);
        return lines;
    }

    private static List<Line> field(String label, String text) {
        return Line.of(Style.QUIET, String.format("  %-" + (INDENT - 2) + "s", label + ":"))
                .thenHanging(INDENT, text);
    }

    private static String word(Severity severity) {
        return severity.name().toLowerCase(Locale.ROOT);
    }
}
