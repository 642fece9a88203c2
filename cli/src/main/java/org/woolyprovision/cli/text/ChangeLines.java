package org.woolyprovision.cli.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.woolyprovision.cli.summary.Crowd;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** Collects a task's changes, and shows each once, behind the hostlist of the hosts that have it. */
final class ChangeLines {
    /** The n-th change to one subject. Hosts that differ in it are shown next to each other. */
    private record Place(String subject, int index) {}

    private record Subject(String target, String subject) {}

    private record Made(String target, ChangeReport change) {}

    private record Variant(ChangeReport change, Map<String, Integer> timesByTarget) {}

    private final View view;
    private final List<Made> made = new ArrayList<>();

    ChangeLines(View view) {
        this.view = view;
    }

    void add(String target, ChangeReport whole) {
        // A diff that is not shown must not split the hosts.
        made.add(new Made(
                target,
                view.diffs()
                        ? whole
                        : new ChangeReport(whole.action(), whole.subject(), whole.details(), "", whole.provisional())));
    }

    List<Line> lines() {
        Crowd.Sample<Variant> sample = view.verbose()
                ? new Crowd.Sample<>(variants(made), 0, Set.of())
                : Crowd.sample(
                        variants(Crowd.nameless(made, Made::target, Made::change, ChangeLines::reworded)),
                        variant -> variant.timesByTarget().keySet());
        List<Line> lines = new ArrayList<>();
        for (Variant variant : sample.shown()) {
            Map<Integer, List<String>> byTimes = new TreeMap<>();
            variant.timesByTarget()
                    .forEach((target, times) -> byTimes.computeIfAbsent(times, key -> new ArrayList<>())
                            .add(target));
            byTimes.forEach((times, hosts) -> lines.add(headline(variant.change(), hosts, times)));
            if (!variant.change().diff().isEmpty()) {
                Stream.of(variant.change().diff().split("\n"))
                        .map(ChangeLines::diffLine)
                        .forEach(lines::add);
            }
        }
        HostLines.rest(sample, Style.CHANGE).ifPresent(lines::add);
        return lines;
    }

    private static Made reworded(Made each, UnaryOperator<String> reword) {
        ChangeReport change = each.change();
        return new Made(
                each.target(),
                new ChangeReport(
                        change.action(),
                        reword.apply(change.subject()),
                        change.details().stream().map(reword).toList(),
                        reword.apply(change.diff()),
                        change.provisional()));
    }

    private static List<Variant> variants(List<Made> made) {
        Map<Subject, Map<ChangeReport, Integer>> indexes = new HashMap<>();
        Map<Place, Map<ChangeReport, Variant>> byPlace = new LinkedHashMap<>();
        for (Made each : made) {
            ChangeReport change = each.change();
            Map<ChangeReport, Integer> earlier =
                    indexes.computeIfAbsent(new Subject(each.target(), change.subject()), key -> new HashMap<>());
            int next = earlier.size();
            Place place = new Place(change.subject(), earlier.computeIfAbsent(change, key -> next));
            byPlace.computeIfAbsent(place, key -> new LinkedHashMap<>())
                    .computeIfAbsent(change, key -> new Variant(key, new LinkedHashMap<>()))
                    .timesByTarget()
                    .merge(each.target(), 1, Integer::sum);
        }
        return byPlace.values().stream()
                .flatMap(variants -> variants.values().stream())
                .toList();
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
