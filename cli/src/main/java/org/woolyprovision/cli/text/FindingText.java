package org.woolyprovision.cli.text;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.engine.drift.Finding;
import org.woolyprovision.engine.drift.Severity;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** One finding, behind the hostlist of all that have it. */
final class FindingText {
    private static final String INDENT = "  ";
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss z", Locale.ROOT);

    private FindingText() {}

    static List<Line> inFull(List<Finding> group, ZoneId zone) {
        Finding first = group.get(0);
        List<Line> lines = new ArrayList<>();
        lines.add(Line.of(style(first.severity()), first.severity().name())
                .then(Style.HEADING, " " + hostlist(group) + ": " + first.subject()));
        lines.addAll(Line.of(INDENT)
                .then(Style.NOTE, first.cause().label())
                .then(": ")
                .thenHanging(INDENT.length(), first.message()));
        List<String> facts = new ArrayList<>();
        times(group, Finding::changedAt, zone).ifPresent(times -> facts.add("changed " + times));
        times(group, Finding::writtenAt, zone).ifPresent(times -> facts.add("written " + times));
        for (List<String> part : List.of(facts, first.details())) {
            if (!part.isEmpty()) {
                lines.add(Line.of(INDENT + String.join(", ", part)));
            }
        }
        lines.add(Line.of(INDENT)
                .then(Style.QUIET, "id " + first.id() + ", from " + first.area() + " : " + first.task()));
        if (!first.diff().isEmpty()) {
            Stream.of(first.diff().split("\n")).map(ChangeLines::diffLine).forEach(lines::add);
        }
        return lines;
    }

    static String hostlist(List<Finding> group) {
        return Hostlist.compress(group.stream().map(Finding::host).toList());
    }

    private static Optional<String> times(List<Finding> group, Function<Finding, Optional<Instant>> time, ZoneId zone) {
        List<String> times = group.stream()
                .flatMap(finding -> time.apply(finding).stream())
                .sorted()
                .map(instant -> TIME.format(instant.atZone(zone)))
                .distinct()
                .toList();
        return times.stream()
                .findFirst()
                .map(earliest -> times.size() == 1 ? earliest : earliest + " to " + times.get(times.size() - 1));
    }

    private static Style style(Severity severity) {
        return switch (severity) {
            case CRITICAL, HIGH -> Style.ERROR;
            case MEDIUM -> Style.WARNING;
            case LOW -> Style.CHANGE;
            case INFO -> Style.NOTE;
        };
    }
}
