package org.woolyprovision.engine.drift;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.report.TaskReport;
import org.woolyprovision.engine.run.Inspector;
import org.woolyprovision.engine.run.RunOptions;

/** One drift check: give its {@link #inspector} to a dry run, and that run's report to {@link #conclude}, once. */
public final class DriftCheck {
    /** True in the dry run, so that a playbook can go on checking where an apply would stop. */
    public static final String VARIABLE = RunOptions.DRIFT_VARIABLE;

    private static final int ID_LENGTH = 8;

    private record Key(String host, String area, String subject, Cause cause) {}

    /** The first task that showed the sign. */
    private record Found(String play, Optional<String> role, String task, DraftFinding sign) {}

    private final Watcher watcher = new Watcher();
    private final Map<Key, Found> found = new LinkedHashMap<>();
    private final Map<String, Set<String>> areas = new LinkedHashMap<>();
    private final Map<String, String> down = new HashMap<>();

    public Inspector inspector() {
        return watcher;
    }

    public DriftReport conclude(RunReport run, Path playbook, List<Silence> silences, LocalDate today) {
        run.hosts().forEach(this::areasOf);
        for (int number = 0; number < run.tasks().size(); number++) {
            read(number, run.tasks().get(number));
        }
        Map<Boolean, List<Silence>> byExpiry = silences.stream()
                .collect(Collectors.partitioningBy(silence -> silence.until().isBefore(today)));
        List<Silence> inForce = byExpiry.getOrDefault(false, List.of());
        List<Finding> findings = found.entrySet().stream()
                .map(entry -> silence(finding(entry.getKey(), entry.getValue()), inForce))
                .sorted(Comparator.comparing(Finding::severity).reversed())
                .toList();
        // A run that had only such hosts missed nothing by stopping.
        Optional<String> stopped =
                run.stopped().filter(why -> !run.results().allMatch(result -> down.containsKey(result.host())));
        Map<String, List<Finding>> byHost = findings.stream().collect(Collectors.groupingBy(Finding::host));
        List<CheckedHost> hosts = new ArrayList<>();
        areas.forEach((host, its) -> hosts.add(new CheckedHost(
                host,
                down.containsKey(host)
                        ? CheckedHost.State.EXPECTED_DOWN
                        : state(byHost.getOrDefault(host, List.of()), stopped.isPresent()),
                down.getOrDefault(host, ""),
                List.copyOf(its))));
        return new DriftReport(
                run.id(),
                playbook.toAbsolutePath().normalize().toString(),
                run.started(),
                run.duration(),
                stopped,
                List.copyOf(hosts),
                findings,
                inForce,
                byExpiry.getOrDefault(true, List.of()));
    }

    private void read(int number, TaskReport task) {
        Optional<String> role = watcher.roleOf(number, task.name());
        String name =
                task.name().substring(role.map(its -> (its + " : ").length()).orElse(0));
        String area = role.orElse(task.play());
        for (HostResult result : task.results()) {
            Optional<String> whyDown = watcher.whyDown(result.target());
            if (result.status() == Status.UNREACHABLE && whyDown.isPresent()) {
                down.put(result.target(), whyDown.get());
                // A host that only delegated to it is lost to the run all the same.
                if (result.host().equals(result.target())) {
                    continue;
                }
            }
            if (result.status() == Status.SKIPPED) {
                continue;
            }
            areasOf(result.target()).add(area);
            SeenCall call = watcher.take(number, result).orElse(SeenCall.NONE);
            for (DraftFinding sign : new FindingRules(task, name, result, call).all()) {
                areasOf(sign.host()).add(area);
                found.merge(
                        new Key(
                                sign.host(),
                                sign.cause() == Cause.UNREACHABLE ? "" : area,
                                sign.subject(),
                                sign.cause()),
                        new Found(task.play(), role, name, sign),
                        (first, later) -> new Found(first.play, first.role, first.task, first.sign.and(later.sign)));
            }
        }
    }

    private Set<String> areasOf(String host) {
        return areas.computeIfAbsent(host, name -> new LinkedHashSet<>());
    }

    // The severity is part of the id, so that a silenced comment does not hide a later edit that matters.
    static String idOf(String area, String subject, Cause cause, Severity severity) {
        return Content.of(String.join("\0", area, subject, cause.word(), severity.word()))
                .sha256()
                .substring(0, ID_LENGTH);
    }

    private static Finding finding(Key key, Found found) {
        DraftFinding sign = found.sign();
        return new Finding(
                idOf(key.area(), key.subject(), key.cause(), sign.severity()),
                sign.host(),
                found.play(),
                found.role(),
                found.task(),
                sign.subject(),
                sign.cause(),
                sign.severity(),
                sign.message(),
                List.copyOf(sign.details()),
                sign.diff(),
                sign.history().changedAt(),
                sign.history().writtenAt(),
                Optional.empty());
    }

    static Finding silence(Finding finding, List<Silence> inForce) {
        return inForce.stream()
                .filter(silence -> silence.covers(finding))
                .map(Silence::until)
                .max(Comparator.naturalOrder())
                .map(finding::silenced)
                .orElse(finding);
    }

    static CheckedHost.State state(List<Finding> findings, boolean stopped) {
        if (findings.stream().anyMatch(finding -> finding.cause() == Cause.UNREACHABLE)) {
            return CheckedHost.State.UNREACHABLE;
        }
        if (stopped || findings.stream().anyMatch(finding -> finding.cause() == Cause.ERROR)) {
            return CheckedHost.State.INCOMPLETE;
        }
        return findings.stream().anyMatch(Finding::alarms) ? CheckedHost.State.DRIFTED : CheckedHost.State.CLEAN;
    }
}
