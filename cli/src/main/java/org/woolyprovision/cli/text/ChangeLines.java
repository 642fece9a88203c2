package org.woolyprovision.cli.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** Collects a task's changes, and shows each once, behind the hostlist of the hosts that have it. */
final class ChangeLines {
    /** The n-th change to one subject. Hosts that differ in it are shown next to each other. */
    private record Place(String subject, int index) {}

    private record Subject(String target, String subject) {}

    private final View view;
    private final Map<Subject, Map<ChangeReport, Integer>> indexes = new HashMap<>();
    private final Map<Place, Map<ChangeReport, Map<String, Integer>>> timesByTarget = new LinkedHashMap<>();

    ChangeLines(View view) {
        this.view = view;
    }

    void add(String target, ChangeReport whole) {
        // A diff that is not shown must not split the hosts.
        ChangeReport change = view.diffs()
                ? whole
                : new ChangeReport(whole.action(), whole.subject(), whole.details(), "", whole.provisional());
        Map<ChangeReport, Integer> earlier =
                indexes.computeIfAbsent(new Subject(target, change.subject()), key -> new HashMap<>());
        int next = earlier.size();
        Place place = new Place(change.subject(), earlier.computeIfAbsent(change, key -> next));
        timesByTarget
                .computeIfAbsent(place, key -> new LinkedHashMap<>())
                .computeIfAbsent(change, key -> new LinkedHashMap<>())
                .merge(target, 1, Integer::sum);
    }

    List<Line> lines() {
        List<Line> lines = new ArrayList<>();
        timesByTarget
                .values()
                .forEach(variants -> variants.forEach((change, targets) -> {
                    Map<Integer, List<String>> byTimes = new TreeMap<>();
                    targets.forEach((target, times) -> byTimes.computeIfAbsent(times, key -> new ArrayList<>())
                            .add(target));
                    byTimes.forEach((times, hosts) -> lines.add(headline(change, hosts, times)));
                    if (!change.diff().isEmpty()) {
                        Stream.of(change.diff().split("\n"))
                                .map(ChangeLines::diffLine)
                                .forEach(lines::add);
                    }
                }));
        return lines;
    }

    private Line headline(ChangeReport change, List<String> hosts, int times) {
        Style style = change.action() == ChangeReport.Action.CHECK ? Style.NOTE : Style.CHANGE;
        List<String> details = new ArrayList<>(change.details());
        if (times > 1) {
            details.add(times + " times");
        }
        return Line.of(style, Hostlist.compress(hosts))
                .then(": ")
                .then(style, verb(change.action()))
                .then(" " + change.subject())
                .then(Style.QUIET, details.isEmpty() ? "" : " (" + String.join(", ", details) + ")")
                .then(Style.WARNING, change.provisional() ? " [provisional]" : "");
    }

    private String verb(ChangeReport.Action action) {
        boolean planned = view.mode().dryRun();
        return switch (action) {
            case CREATE -> planned ? "create" : "created";
            case UPDATE -> planned ? "update" : "updated";
            case MAKE_DIRECTORY -> planned ? "create folder" : "created folder";
            case LINK -> planned ? "link" : "linked";
            case SET_ATTRIBUTES -> "set attributes of";
            case REMOVE -> planned ? "remove" : "removed";
            case RUN -> planned ? "run:" : "ran:";
            case CHECK -> planned ? "check:" : "checked:";
        };
    }

    static Line diffLine(String text) {
        return Line.of("    ").then(styleOf(text), text);
    }

    static Style styleOf(String text) {
        return switch (text.isEmpty() ? ' ' : text.charAt(0)) {
            case '+' -> Style.GOOD;
            case '-' -> Style.BAD;
            case '@' -> Style.NOTE;
            case '\\' -> Style.QUIET;
            default -> Style.PLAIN;
        };
    }
}
