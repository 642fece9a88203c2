package org.woolyprovision.cli.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.woolyprovision.cli.summary.Crowd;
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

    private record Said(String host, Statement statement) {
        Said reworded(UnaryOperator<String> reword) {
            return new Said(
                    host,
                    new Statement(
                            statement.delegate(),
                            statement.style(),
                            statement.label(),
                            reword.apply(statement.text())));
        }
    }

    private final Set<Said> said = new LinkedHashSet<>();

    /** Adds {@code host: label: [item] text}, less the parts that are empty. */
    void add(HostResult result, Style style, String label, String text) {
        String delegate = result.target().equals(result.host()) ? "" : " (on " + result.target() + ")";
        String item =
                result.item().map(name -> "[" + SafeText.escape(name) + "] ").orElse("");
        said.add(new Said(result.host(), new Statement(delegate, style, label, (item + text).stripTrailing())));
    }

    /** Unless it is {@code verbose}, what differs from host to host is shown only for some. */
    List<Line> lines(boolean verbose) {
        List<Said> all = List.copyOf(said);
        Map<Statement, Set<String>> hosts = new LinkedHashMap<>();
        (verbose ? all : Crowd.nameless(all, Said::host, Said::statement, Said::reworded))
                .forEach(each -> hosts.computeIfAbsent(each.statement(), key -> new LinkedHashSet<>())
                        .add(each.host()));
        Crowd.Sample<Statement> sample = verbose
                ? new Crowd.Sample<>(List.copyOf(hosts.keySet()), 0, Set.of())
                : Crowd.sample(hosts.keySet(), statement -> hosts.getOrDefault(statement, Set.of()));
        List<Line> lines = new ArrayList<>();
        sample.shown().forEach(statement -> {
            Set<String> names = hosts.getOrDefault(statement, Set.of());
            Line start = Line.of(statement.style(), Hostlist.compress(names) + statement.delegate())
                    .then(": ");
            String separator = statement.label().isEmpty() || statement.text().isEmpty() ? "" : ": ";
            lines.addAll(start.then(statement.style(), statement.label())
                    .then(separator)
                    .thenHanging(start.width() > DEEPEST_INDENT ? 4 : start.width(), statement.text()));
        });
        rest(sample, Style.NOTE).ifPresent(lines::add);
        return lines;
    }

    static Optional<Line> rest(Crowd.Sample<?> sample, Style style) {
        return sample.others() == 0
                ? Optional.empty()
                : Optional.of(Line.of(style, Hostlist.compress(sample.otherHosts()))
                        .then(": " + sample.others() + " more, different for each host; -v shows them all"));
    }
}
