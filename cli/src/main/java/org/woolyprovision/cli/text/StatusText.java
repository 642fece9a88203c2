package org.woolyprovision.cli.text;

import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.wooly.survey.GpuMachine;
import org.woolyprovision.wooly.survey.NodeStatus;

/** The table of {@code status}. */
public final class StatusText {
    private static final int BAR = 10;

    private StatusText() {}

    public static List<Line> of(NodeStatus.Table table, ZoneId zone) {
        DateTimeFormatter time =
                DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT).withZone(zone);
        Columns columns = new Columns(List.of(
                "NODES", "STATE", "GPUS", "DRIVER", "POOL (MiB, each node)", "SERVER", "VERSION", "LAST APPLY"));
        Map<String, List<String>> notes = new LinkedHashMap<>();
        for (NodeStatus row : table.rows()) {
            columns.add(List.of(
                    Columns.Cell.of(Hostlist.compress(row.nodes())),
                    new Columns.Cell(row.reason().isEmpty() ? Style.PLAIN : Style.BAD, row.state()),
                    Columns.Cell.of(row.gpus()),
                    row.driver().isEmpty() && !row.problem().isEmpty()
                            ? new Columns.Cell(Style.BAD, "?")
                            : Columns.Cell.of(row.driver()),
                    Columns.Cell.of(pool(row)),
                    server(row),
                    Columns.Cell.of(row.version()),
                    Columns.Cell.of(row.lastApply()
                            .map(run -> time.format(run.started()))
                            .orElse(""))));
            Stream.of(row.reason(), row.problem())
                    .filter(note -> !note.isEmpty())
                    .forEach(note -> notes.computeIfAbsent(note, key -> new ArrayList<>())
                            .addAll(row.nodes()));
        }
        List<Line> lines = new ArrayList<>(columns.lines());
        if (!notes.isEmpty() || !table.missed().isEmpty()) {
            lines.add(Line.EMPTY);
        }
        notes.forEach((note, nodes) -> lines.add(Line.of(Hostlist.compress(nodes) + ": " + note)));
        lines.addAll(MissText.of(table.missed()));
        return lines;
    }

    /** A pool that is neither empty nor full never looks so. */
    private static String pool(NodeStatus row) {
        if (row.pool() == 0) {
            return "";
        }
        long free = Math.max(0, row.pool() - row.poolUsed());
        int filled = (int) Math.min(
                free > 0 ? BAR - 1 : BAR,
                Math.max(row.poolUsed() > 0 ? 1 : 0, Math.round((double) BAR * row.poolUsed() / row.pool())));
        return "[" + "#".repeat(filled) + ".".repeat(BAR - filled) + "] " + row.poolUsed() + " used, " + free + " free";
    }

    private static Columns.Cell server(NodeStatus row) {
        GpuMachine.Server server = row.server().orElse(GpuMachine.Server.UNKNOWN);
        return switch (server) {
            case UP -> new Columns.Cell(Style.GOOD, "up");
            case UNKNOWN -> Columns.Cell.of(row.pool() > 0 ? "?" : "");
            default ->
                row.pool() == 0 && server == GpuMachine.Server.ABSENT
                        ? Columns.Cell.of("")
                        : new Columns.Cell(
                                Style.BAD,
                                server.name().toLowerCase(Locale.ROOT).replace('_', ' '));
        };
    }
}
