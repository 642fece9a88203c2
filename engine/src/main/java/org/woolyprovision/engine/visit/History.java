package org.woolyprovision.engine.visit;

import java.time.Instant;
import java.util.List;
import org.woolyprovision.engine.host.RunInfo;
import org.woolyprovision.engine.inventory.Inventory;
import org.woolyprovision.engine.playbook.Playbook;
import org.woolyprovision.engine.report.TaskReport;
import org.woolyprovision.engine.rollback.PastChanges;
import org.woolyprovision.engine.rollback.PastRun;
import org.woolyprovision.engine.run.RunOptions;

/** Reads what the hosts' journals say of past runs. It writes nothing and takes no lock. */
public record History(Playbook playbook, Inventory inventory, RunOptions options) {
    /**
     * @param hosts those that were asked
     * @param runs newest first
     * @param changes those of the one run that was asked for
     * @param problems hosts that could not be read, and damaged files
     */
    public record Answer(List<String> hosts, List<PastRun> runs, List<TaskReport> changes, TaskReport problems) {}

    public Answer newest(int count) {
        try (JournalSurvey survey = survey()) {
            List<PastRun> runs = survey.newest(count).stream().limit(count).toList();
            return new Answer(survey.asked(), runs, List.of(), JournalSurvey.asTask(survey.problems(runs)));
        }
    }

    /** @throws InputException if every host has answered, and none has that run */
    public Answer of(String id) {
        try (JournalSurvey survey = survey()) {
            List<PastRun> runs = survey.find(id).stream().toList();
            if (runs.isEmpty() && survey.problems(runs).isEmpty()) {
                throw survey.notFound(id);
            }
            List<TaskReport> changes = runs.isEmpty() ? List.of() : PastChanges.of(runs.get(0), survey.workers);
            return new Answer(survey.asked(), runs, changes, JournalSurvey.asTask(survey.problems(runs)));
        }
    }

    private JournalSurvey survey() {
        Instant now = Instant.now();
        return new JournalSurvey(
                playbook,
                inventory,
                options.asDryRun(true),
                new RunInfo(RunInfo.newId(now), now, "", inventory.hosts()));
    }
}
