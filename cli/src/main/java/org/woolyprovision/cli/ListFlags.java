package org.woolyprovision.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.engine.run.Outline;
import picocli.CommandLine.Option;

/** The flags that list what a run would take up, in place of the run. */
final class ListFlags {
    @Option(names = "--list-hosts", order = 30, description = "List each play's hosts, and run nothing.")
    private boolean hosts;

    @Option(names = "--list-tasks", order = 31, description = "List each play's tasks, and run nothing.")
    private boolean tasks;

    @Option(names = "--list-tags", order = 32, description = "List each play's tags, and run nothing.")
    private boolean tags;

    boolean isGiven() {
        return hosts || tasks || tags;
    }

    int perform(RunFlags flags, Invocation invocation) {
        List<Outline> plays = Site.load(flags, true, invocation).run().outline();
        List<Line> lines = new ArrayList<>();
        for (Outline play : plays) {
            lines.add(Line.of("PLAY " + play.name()));
            if (hosts) {
                lines.add(Line.of("  hosts (" + play.hosts().size() + "):"));
                play.hosts().forEach(host -> lines.add(Line.of("    " + host)));
            }
            if (tasks) {
                lines.add(Line.of("  tasks (" + play.tasks().size() + "):"));
                play.tasks()
                        .forEach(task -> lines.add(
                                Line.of("    " + task.name() + (task.tags().isEmpty() ? "" : "  " + task.tags()))));
            }
            if (tags) {
                lines.add(Line.of("  tags: " + (tagsOf(play).isEmpty() ? "none" : String.join(", ", tagsOf(play)))));
            }
        }
        invocation.show(lines);
        return invocation.end(
                Ending.OK, Map.of("plays", plays.stream().map(this::fields).toList()));
    }

    private Map<String, Object> fields(Outline play) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("name", play.name());
        if (hosts) {
            fields.put("hosts", play.hosts());
        }
        if (tasks) {
            fields.put(
                    "tasks",
                    play.tasks().stream()
                            .map(task -> new TreeMap<>(Map.of("name", task.name(), "tags", List.copyOf(task.tags()))))
                            .toList());
        }
        if (tags) {
            fields.put("tags", tagsOf(play));
        }
        return fields;
    }

    private static List<String> tagsOf(Outline play) {
        return play.tasks().stream()
                .flatMap(task -> task.tags().stream())
                .distinct()
                .sorted()
                .toList();
    }
}
