package org.woolyprovision.cli.text;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.SafeText;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** Collects what hosts have to say, and says each thing once, behind the hostlist of those that said it. */
final class HostLines {
    /** Behind a longer hostlist, further lines are not lined up with the first. */
    private static final int DEEPEST_INDENT = 28;

    private record Statement(String delegate, Style style, String label, String text) {}

    private final Map<Statement, Set<String>> hosts = new LinkedHashMap<>();

    /** Adds {@code host: label: [item] text}, less the parts that are empty. */
    void add(HostResult result, Style style, String label, String text) {
        String delegate = result.target().equals(result.host()) ? "" : " (on " + result.target() + ")";
        String item =
                result.item().map(name -> "[" + SafeText.escape(name) + "] ").orElse("");
        hosts.computeIfAbsent(
                        new Statement(delegate, style, label, (item + text).stripTrailing()), key -> new HashSet<>())
                .add(result.host());
    }

    List<Line> lines() {
        List<Line> lines = new ArrayList<>();
        hosts.forEach((statement, names) -> {
            Line start = Line.of(statement.style(), Hostlist.compress(names) + statement.delegate())
                    .then(": ");
            String separator = statement.label().isEmpty() || statement.text().isEmpty() ? "" : ": ";
            lines.addAll(start.then(statement.style(), statement.label())
                    .then(separator)
                    .thenHanging(start.width() > DEEPEST_INDENT ? 4 : start.width(), statement.text()));
        });
        return lines;
    }
}
