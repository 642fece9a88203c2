package org.woolyprovision.engine.host;

import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import org.woolyprovision.engine.host.shell.Request;
import org.woolyprovision.engine.journal.RecordedRun;
import org.woolyprovision.engine.journal.RecordedStep;
import org.woolyprovision.engine.journal.Retention;
import org.woolyprovision.engine.journal.StateFolder;
import org.woolyprovision.engine.journal.Step;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.TaskFailure;

/** Removes a journal's oldest runs. What cannot be read or removed stays, and fails nothing. */
record Pruning(StateFolder state, Bookkeeper keeper) {
    void apply(Retention retention, String current) {
        for (String id : retention.surplus(sizes(current))) {
            try {
                RecordedRun.read(keeper.view(), state, id).ifPresent(this::remove);
            } catch (TaskFailure damaged) {
                // It is left for someone to look at; history names it.
            }
        }
    }

    /** Oldest first, and {@code current} last whatever the clocks say. */
    private Map<String, Long> sizes(String current) {
        Map<String, Long> sizes = new TreeMap<>(
                Comparator.<String, Boolean>comparing(current::equals).thenComparing(Comparator.naturalOrder()));
        keeper.shell()
                .send(Request.of("run_sizes", state.runs().text()))
                .text()
                .lines()
                .filter(line -> line.matches("\\d{1,15}\t[^/]+"))
                .map(line -> line.split("\t", 2))
                .forEach(fields -> sizes.put(fields[1], Long.parseLong(fields[0])));
        return sizes;
    }

    private void remove(RecordedRun run) {
        String id = run.header().id();
        Request request = Request.of("true");
        for (RecordedStep step : run.steps()) {
            if (step.isChange()
                    && step.entry().step() instanceof Step.OnPath change
                    && change.saved()
                    && change.before().kind() == FileState.Kind.FILE) {
                HostPath elsewhere = state.originalOf(
                        new HostPath("/" + id + "-" + step.stem().name()));
                request = request.then(Request.of(
                        "keep_original",
                        step.oldCopy().text(),
                        state.originalOf(change.path()).text(),
                        elsewhere.text()));
            }
        }
        keeper.shell().send(request.then(Request.of("drop_run", state.path().text(), id)));
    }
}
