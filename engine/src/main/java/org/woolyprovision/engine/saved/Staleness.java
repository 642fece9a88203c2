package org.woolyprovision.engine.saved;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.saved.Findings.Place;
import org.woolyprovision.engine.saved.Findings.Planned;
import org.woolyprovision.engine.saved.Findings.StepOn;

/** How a repeated dry run differs from a plan. A host that is busy or lost now only has less done to it. */
public final class Staleness {
    private final StepIndex steps;
    private final Findings plan;
    private final Findings now;
    private final Map<String, Set<String>> hostsByText = new LinkedHashMap<>();

    /** The subjects that a line names already, each as a host and a path. */
    private final Set<List<String>> named = new HashSet<>();

    private Staleness(StepIndex steps, Findings plan, Findings now) {
        this.steps = steps;
        this.plan = plan;
        this.now = now;
    }

    /** Empty if the plan still holds. {@code report} is that of the dry run which found {@code now}. */
    public static List<Difference> of(StepIndex steps, Findings plan, Findings now, RunReport report) {
        Staleness staleness = new Staleness(steps, plan, now);
        staleness.compareState();
        if (!staleness.noteFailures(report)) {
            staleness.compareChanges();
        }
        List<Difference> differences = new ArrayList<>();
        staleness.hostsByText.forEach((text, hosts) -> differences.add(new Difference(List.copyOf(hosts), text)));
        report.stopped().ifPresent(why -> differences.add(new Difference(List.of(), "the run stops now: " + why)));
        return differences;
    }

    /** Whether the plan has changes to paths, and none of them is left to make. */
    public static boolean looksApplied(Findings plan, Findings now) {
        return plan.changes().stream().anyMatch(change -> !change.path().isEmpty())
                && now.changes().stream().allMatch(change -> change.path().isEmpty());
    }

    static String action(Planned change) {
        return change.path().isEmpty() ? "run a command" : "change " + Digests.shown(change.path());
    }

    private void compareState() {
        Map<String, Map<String, Set<String>>> aspectsByPathAndHost = new TreeMap<>();
        plan.state().forEach((Place place, String then) -> {
            if (!now.state().getOrDefault(place, then).equals(then)) {
                aspectsByPathAndHost
                        .computeIfAbsent(place.path(), path -> new TreeMap<>())
                        .computeIfAbsent(place.host(), host -> new TreeSet<>())
                        .add(place.aspect());
            }
        });
        aspectsByPathAndHost.forEach((path, byHost) -> byHost.forEach((host, aspects) -> {
            named.add(List.of(host, path));
            add(
                    host,
                    Digests.shown(path)
                            + (aspects.contains("kind")
                                    ? " has been made, removed or replaced"
                                    : " has changed (" + String.join(", ", aspects) + ")"));
        }));
    }

    /** After a failure the rest of the plan is missing, which is no news. */
    private boolean noteFailures(RunReport report) {
        report.tasks()
                .forEach(task -> task.results().forEach(result -> {
                    if (result.status() == Status.FAILED
                            || (result.status() == Status.UNREACHABLE
                                    && report.stopped().isPresent())) {
                        add(result.target(), "\"" + task.name() + "\" fails now: " + result.message());
                    }
                }));
        return report.has(Status.FAILED) || report.stopped().isPresent();
    }

    private void compareChanges() {
        Set<Planned> before = byAnyHost(plan);
        Set<Planned> after = byAnyHost(now);
        for (Planned change : now.changes()) {
            if (!before.contains(change.byAnyHost())) {
                note(change, "would now " + action(change) + " in a way that the plan does not hold");
            }
        }
        for (Planned change : plan.changes()) {
            if (!after.contains(change.byAnyHost()) && !isHeldUp(change.host()) && !isHeldUp(change.target())) {
                note(change, "would no longer " + action(change));
            }
        }
    }

    private void note(Planned change, String words) {
        Leeway leeway = plan.open().get(new StepOn(change.step(), change.host()));
        String subject = change.path().isEmpty() ? "step " + change.step() : change.path();
        if ((leeway == null || leeway.repeats()) && named.add(List.of(change.target(), subject))) {
            add(change.target(), "\"" + steps.name(change.step()) + "\" " + words);
        }
    }

    private boolean isHeldUp(String host) {
        return now.unreachable().containsKey(host) || now.deferred().contains(host);
    }

    private static Set<Planned> byAnyHost(Findings findings) {
        return findings.changes().stream().map(Planned::byAnyHost).collect(Collectors.toSet());
    }

    private void add(String host, String text) {
        hostsByText.computeIfAbsent(text, key -> new TreeSet<>()).add(host);
    }
}
