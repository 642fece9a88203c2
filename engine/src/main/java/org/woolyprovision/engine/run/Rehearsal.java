package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.journal.Detours;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.report.TaskReport;

/** What a run in which nothing is known of any host has found. */
final class Rehearsal {
    private final RunState state;

    Rehearsal(RunState state) {
        this.state = state;
    }

    List<String> hosts() {
        return state.hosts();
    }

    void requireOpenFiles() {
        state.targets.requireOpenFiles();
    }

    HiddenFiles hiddenFiles() {
        return state.hiddenFiles;
    }

    Detours detours() {
        List<String> delegates = state.tasks().stream()
                .flatMap(task -> task.results().stream())
                .filter(result -> !result.target().equals(result.host()))
                .map(HostResult::target)
                .distinct()
                .toList();
        return new Detours(delegates, state.targets.becomeUsers());
    }

    /** Throws every fault in the input, each once. One that only some hosts have names them. */
    void requireNoFaults() {
        Diagnostics faults = new Diagnostics();
        for (TaskReport task : state.tasks()) {
            long all = task.results().stream().map(HostResult::host).distinct().count();
            Map<Diagnostic, Set<String>> hosts = new LinkedHashMap<>();
            failures(task)
                    .forEach(result -> result.diagnostics()
                            .forEach(fault -> hosts.computeIfAbsent(fault, key -> new LinkedHashSet<>())
                                    .add(result.host())));
            hosts.forEach((fault, its) -> faults.add(
                    its.size() == all
                            ? fault
                            : new Diagnostic(
                                    fault.summary() + " (for " + RunState.some(its) + ")",
                                    fault.source(),
                                    fault.remedy())));
        }
        faults.throwIfAny();
    }

    /** Includes the tasks that fail whatever the hosts look like, such as an {@code assert} on the inventory. */
    List<String> warnings() {
        List<String> warnings = new ArrayList<>(state.warnings());
        for (TaskReport task : state.tasks()) {
            List<String> hosts = failures(task).map(HostResult::host).distinct().toList();
            failures(task)
                    .findFirst()
                    .ifPresent(first -> warnings.add(
                            "\"" + task.name() + "\" will fail on " + RunState.some(hosts) + ": " + first.message()));
        }
        return warnings;
    }

    private static Stream<HostResult> failures(TaskReport task) {
        return task.results().stream().filter(result -> result.status() == Status.FAILED);
    }
}
