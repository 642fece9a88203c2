package org.woolyprovision.engine.saved;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/**
 * A line of the list that people read: a step that has changes or leeway, on some hosts. It holds no variable's value.
 *
 * @param leeway empty where the step does exactly what the plan shows
 */
public record Listing(String task, String source, Optional<Leeway> leeway, List<String> hosts) {

    private record Group(int step, Optional<Leeway> leeway) {}

    /** In the playbook's order. */
    public static List<Listing> of(StepIndex steps, Findings findings) {
        Map<Group, SortedSet<String>> hosts =
                new TreeMap<>(Comparator.comparing((Group group) -> steps.position(group.step()))
                        .thenComparing(group -> steps.rank(group.step()))
                        .thenComparing(Group::step)
                        .thenComparing(group -> group.leeway().map(Leeway::name).orElse("")));
        BiConsumer<Group, String> add = (group, host) ->
                hosts.computeIfAbsent(group, key -> new TreeSet<>()).add(host);
        findings.changes().stream()
                .filter(change -> !findings.open().containsKey(new Findings.StepOn(change.step(), change.host())))
                .forEach(change -> add.accept(new Group(change.step(), Optional.empty()), change.target()));
        findings.open().forEach((on, leeway) -> add.accept(new Group(on.step(), Optional.of(leeway)), on.host()));
        List<Listing> lines = new ArrayList<>();
        hosts.forEach((group, names) -> lines.add(
                new Listing(steps.name(group.step()), steps.source(group.step()), group.leeway(), List.copyOf(names))));
        return lines;
    }

    public Map<String, Object> toJson() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("task", task);
        fields.put("source", source);
        fields.put("status", leeway.map(why -> why.mark().replace(' ', '_')).orElse("changed"));
        fields.put("reason", leeway.map(Leeway::reason).orElse(""));
        fields.put("hosts", hosts);
        return fields;
    }
}
