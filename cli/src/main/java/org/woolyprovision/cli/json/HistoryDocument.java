package org.woolyprovision.cli.json;

import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.journal.RunHeader;
import org.woolyprovision.engine.rollback.PastRun;
import org.woolyprovision.engine.visit.History;
import org.woolyprovision.engine.visit.Rollback;

/** Past runs and rollbacks as JSON. */
public final class HistoryDocument {
    private HistoryDocument() {}

    public static Map<String, @Nullable Object> of(History.Answer answer, boolean withTasks) {
        Fields fields = new Fields()
                .with("runs", answer.runs().stream().map(HistoryDocument::run).toList())
                .with(
                        "problems",
                        answer.problems().results().stream()
                                .map(result -> new Fields()
                                        .with("host", result.host())
                                        .with("status", Fields.word(result.status()))
                                        .with("message", result.message())
                                        .toMap())
                                .toList());
        if (withTasks) {
            fields.with(
                    "tasks",
                    answer.changes().stream()
                            .map(task -> RunDocument.task(task, true))
                            .toList());
        }
        return fields.toMap();
    }

    public static Map<String, @Nullable Object> of(Rollback.Report report) {
        return new Fields()
                .with("takes_back", report.target().map(HistoryDocument::run))
                .with(
                        "not_undone",
                        report.leftAsIs().stream()
                                .map(left -> new Fields()
                                        .with("host", left.host())
                                        .with("task", left.task())
                                        .with("command", left.command())
                                        .toMap())
                                .toList())
                .toMap();
    }

    private static Map<String, @Nullable Object> run(PastRun run) {
        return new Fields()
                .with("id", run.id())
                .with("state", Fields.word(run.state()))
                .with(
                        "started",
                        run.header()
                                .map(header -> header.started()
                                        .truncatedTo(ChronoUnit.SECONDS)
                                        .toString()))
                .with("user", run.header().map(RunHeader::user))
                .with("from", run.header().map(RunHeader::from))
                .with("playbook", run.header().map(RunHeader::playbook))
                .with("takes_back", run.takesBack())
                .with("rolled_back_by", run.undoneBy())
                .with("hosts", run.changedHosts())
                .with("changes", run.changes().count())
                .with("subjects", run.subjects())
                .toMap();
    }
}
