package org.woolyprovision.cli.text;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.woolyprovision.cli.summary.Mode;
import org.woolyprovision.cli.summary.Totals;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** The table at the end of a run: one row for all the hosts that fared alike. */
final class Recap {
    private static final int WIDEST_COLUMN = 40;

    private Recap() {}

    static List<Line> of(RunReport report, View view) {
        Map<Map<Status, Integer>, List<String>> alike = new LinkedHashMap<>();
        Totals.byHost(report).forEach((host, all) -> {
            Map<Status, Integer> counts = new EnumMap<>(Status.class);
            counts.putAll(all);
            if (!view.verbose()) {
                // These differ between hosts for dull reasons, such as run_once, and would keep them apart.
                counts.keySet().removeAll(Set.of(Status.OK, Status.SKIPPED));
            }
            alike.computeIfAbsent(counts, key -> new ArrayList<>()).add(host);
        });
        int column = alike.values().stream()
                .mapToInt(hosts -> Line.of(Hostlist.compress(hosts)).width())
                .filter(width -> width <= WIDEST_COLUMN)
                .max()
                .orElse(0);
        List<Line> lines = new ArrayList<>();
        alike.forEach((counts, hosts) -> lines.add(row(hosts, counts, column, view.mode())));
        if (!lines.isEmpty()) {
            lines.add(0, Line.of(Style.HEADING, "RECAP"));
        }
        return lines;
    }

    private static Line row(List<String> hosts, Map<Status, Integer> counts, int column, Mode mode) {
        Line line = Line.of(Hostlist.compress(hosts));
        line = line.then(" ".repeat(Math.max(0, column - line.width()) + 2));
        if (counts.isEmpty()) {
            return line.then(Style.GOOD, mode == Mode.VERIFY ? "ok" : "no changes");
        }
        boolean first = true;
        for (Status status : Totals.GRAVEST_FIRST) {
            Integer count = counts.get(status);
            if (count != null) {
                String amount = first ? Phrases.count(count, "task") : count.toString();
                line = line.then(first ? "" : ", ")
                        .then(
                                style(status),
                                status == Status.UNREACHABLE ? "unreachable" : amount + " " + word(status, mode));
                first = false;
            }
        }
        return line;
    }

    private static String word(Status status, Mode mode) {
        if (status == Status.CHANGED && mode.dryRun()) {
            return "would change";
        }
        return status.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private static Style style(Status status) {
        return switch (status) {
            case FAILED, UNREACHABLE -> Style.ERROR;
            case DEFERRED, IGNORED -> Style.WARNING;
            case CHANGED -> Style.CHANGE;
            case NOT_CHECKED, DECIDED_AT_APPLY, RESCUED -> Style.NOTE;
            case OK -> Style.GOOD;
            case SKIPPED -> Style.QUIET;
        };
    }
}
