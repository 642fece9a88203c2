package org.woolyprovision.cli;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.json.HistoryDocument;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.text.HistoryText;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.RunListener;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.visit.History;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "history",
        description = "List the runs that changed a host, or show one with its diffs.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class HistoryCommand implements Subcommand {
    @Parameters(arity = "0..1", paramLabel = "RUN", description = "The id of the run to show.")
    private @Nullable String run;

    @Option(
            names = {"-n", "--last"},
            paramLabel = "NUMBER",
            order = 1,
            description = "How many runs to list; by default 20.")
    private int last = 20;

    @Mixin
    private JournalFlags flags = new JournalFlags();

    @Override
    public int perform(Invocation invocation) {
        if (last < 1) {
            throw new InputException("--last cannot be " + last, "give a whole number from 1 up");
        }
        Site site = flags.load(true, invocation);
        History history = new History(site.playbook(), site.inventory(), site.options());
        Optional<String> id = Optional.ofNullable(run);
        History.Answer answer = new Interruptible(invocation, Optional.empty(), "run the command again")
                .run(RunListener.SILENT, progress -> id.map(history::of).orElseGet(() -> history.newest(last)));
        if (!invocation.json() && id.isPresent()) {
            HistoryText.show(answer, invocation.console().out());
        } else if (!invocation.json()) {
            HistoryText.list(answer, invocation.console().out(), invocation.verbosity() > 0);
        }
        return invocation.end(ending(answer), Map.of("history", HistoryDocument.of(answer, id.isPresent())));
    }

    private static Ending ending(History.Answer answer) {
        Set<Status> statuses = Stream.concat(Stream.of(answer.problems()), answer.changes().stream())
                .flatMap(task -> task.results().stream())
                .map(HostResult::status)
                .collect(Collectors.toSet());
        if (statuses.contains(Status.FAILED)) {
            return Ending.FAILED;
        }
        return statuses.contains(Status.UNREACHABLE) ? Ending.INCOMPLETE : Ending.OK;
    }
}
