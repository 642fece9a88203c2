package org.woolyprovision.engine.visit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.rollback.HostResults;
import org.woolyprovision.engine.rollback.PastRun;

/** What stands in the way of taking a run back, before anything is touched. */
record RollbackChecks(JournalSurvey survey, boolean dryRun) {

    /** {@code lost} are hosts already known to be out of reach. */
    List<HostResult> problems(Optional<PastRun> whole, List<HostResult> lost) {
        List<HostResult> problems = new ArrayList<>(lost);
        problems.addAll(survey.problems(whole.stream().toList()));
        whole.flatMap(PastRun::header).ifPresent(header -> {
            problems.removeIf(problem ->
                    problem.status() == Status.UNREACHABLE && !header.hosts().contains(problem.host()));
            header.hosts().stream()
                    .filter(host -> dryRun && survey.isChosen(host) && !survey.isKnown(host))
                    .forEach(host -> problems.add(HostResults.of(
                            host, Status.UNREACHABLE, "it was part of the run, and is not in this inventory")));
        });
        whole.ifPresent(run -> {
            problems.addAll(missingCentres(run));
            survey.pruned(run.id())
                    .forEach(
                            host -> problems.add(
                                    HostResults.of(
                                            host,
                                            Status.FAILED,
                                            "the run has been pruned here, so its changes would stay. To go on without this host, leave it out with --limit.")));
        });
        return problems;
    }

    /** Without the host that reloads for all, the others would go back to files that the service no longer agrees with. */
    private List<HostResult> missingCentres(PastRun run) {
        return survey.delegates(run, true).stream()
                .filter(host -> dryRun && !(survey.isChosen(host) && survey.hasReached(host)))
                .map(host -> {
                    if (!survey.isChosen(host)) {
                        throw new InputException(
                                "the run reloaded " + host + " for all hosts, so none can go back without it",
                                "add " + host + " to --limit, which takes back its changes too");
                    }
                    return HostResults.of(
                            host,
                            Status.DEFERRED,
                            "the run reloaded here for all hosts, so none can go back without this one.");
                })
                .toList();
    }
}
