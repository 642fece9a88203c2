package org.woolyprovision.engine.rollback;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.woolyprovision.engine.host.Workers;
import org.woolyprovision.engine.host.change.Diffs;
import org.woolyprovision.engine.host.change.Failures;
import org.woolyprovision.engine.host.change.Reports;
import org.woolyprovision.engine.journal.Entry;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.journal.PathState;
import org.woolyprovision.engine.journal.RecordedStep;
import org.woolyprovision.engine.journal.Step;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.report.TaskReport;
import org.woolyprovision.engine.transport.UnreachableException;

/** Describes the changes of a past run as the run did, from the copies in the journals. */
public final class PastChanges {
    private final Diffs diffs = new Diffs();

    private record Described(Origin origin, HostResult result) {}

    private PastChanges() {}

    /** A journal that is lost meanwhile gives a result that says so. */
    public static List<TaskReport> of(PastRun run, Workers workers) {
        PastChanges changes = new PastChanges();
        Map<Integer, List<Described>> byTask = new TreeMap<>();
        workers.map(
                        List.copyOf(run.parts().entrySet()),
                        part -> part.getValue().steps().stream()
                                .filter(RecordedStep::isChange)
                                .map(step -> new Described(
                                        step.entry().origin(),
                                        changes.result(step, part.getKey().view())))
                                .toList())
                .forEach(own ->
                        own.forEach(each -> byTask.computeIfAbsent(each.origin().taskNumber(), key -> new ArrayList<>())
                                .add(each)));
        return byTask.values().stream()
                .map(all -> {
                    Origin origin = all.get(0).origin();
                    return new TaskReport(
                            origin.play(),
                            origin.task(),
                            "history",
                            origin.source(),
                            false,
                            all.stream().map(Described::result).toList());
                })
                .toList();
    }

    static String subject(Entry entry) {
        if (entry.secret()) {
            return "(hidden by no_log)";
        }
        return entry.step() instanceof Step.OnPath change
                ? change.path().text()
                : ((Step.Ran) entry.step()).description();
    }

    private HostResult result(RecordedStep step, HostView host) {
        String name = step.entry().host();
        try {
            return new HostResult(
                    name,
                    name,
                    Optional.empty(),
                    Status.CHANGED,
                    "",
                    List.of(),
                    List.of(),
                    List.of(describe(step, host)));
        } catch (TaskFailure | UnreachableException e) {
            return HostResults.ofFault(name, e);
        }
    }

    private ChangeReport describe(RecordedStep step, HostView host) {
        Entry entry = step.entry();
        List<String> details = new ArrayList<>();
        ChangeReport.Action action = ChangeReport.Action.RUN;
        String hunks = "";
        if (entry.step() instanceof Step.OnPath change) {
            boolean amends = !change.saved() && change.before().kind() != Kind.ABSENT;
            action = amends
                    ? ChangeReport.Action.SET_ATTRIBUTES
                    : Reports.action(change.before().kind(), change.after().kind());
            if (!entry.secret()) {
                details.addAll(details(change));
            }
            if (entry.showable() && !amends && change.after().kind() == Kind.FILE) {
                Diffs.Diff diff = diff(step, change, host);
                diff.note().ifPresent(details::add);
                hunks = diff.hunks();
            }
        }
        if (step.ending() != RecordedStep.Ending.DONE) {
            details.add(step.ending() == RecordedStep.Ending.FAILED ? "failed" : "the run was cut off here");
        }
        return new ChangeReport(action, subject(entry), details, hunks, false);
    }

    private static List<String> details(Step.OnPath change) {
        PathState before = change.before();
        PathState after = change.after();
        if (after.kind() == Kind.LINK && !after.linkTarget().equals(before.linkTarget())) {
            return List.of("to " + after.linkTarget());
        }
        if (before.kind() != after.kind()) {
            return after.kind() == Kind.ABSENT
                    ? List.of(Failures.noun(before.kind()))
                    : List.of("mode " + after.mode());
        }
        return Stream.of(
                        Reports.transition(
                                "mode", before.mode().toString(), after.mode().toString()),
                        Reports.transition("owner", Long.toString(before.owner()), Long.toString(after.owner())),
                        Reports.transition("group", Long.toString(before.group()), Long.toString(after.group())))
                .flatMap(Optional::stream)
                .toList();
    }

    private Diffs.Diff diff(RecordedStep step, Step.OnPath change, HostView host) {
        Optional<Content> before = change.before().kind() == Kind.FILE
                ? copy(step.oldCopy(), change.before(), host)
                : Optional.of(Content.of(""));
        Optional<Content> after = copy(step.newCopy(), change.after(), host);
        return before.isPresent() && after.isPresent()
                ? diffs.between(before.get(), after.get())
                : new Diffs.Diff("", Optional.of("too large to show, or the journal's copy is damaged"));
    }

    private static Optional<Content> copy(HostPath copy, PathState expected, HostView host) {
        FileState state = host.stat(copy);
        return state.size() <= Diffs.LARGEST_FILE && expected.sameBody(state, () -> host.checksum(copy))
                ? host.content(copy)
                : Optional.empty();
    }
}
