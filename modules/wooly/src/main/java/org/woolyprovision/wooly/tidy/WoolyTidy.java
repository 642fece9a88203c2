package org.woolyprovision.wooly.tidy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;

/** A variable that is unset no longer tells where its file went, so the host keeps a list. */
@Named("wooly_tidy")
@Doc("Notes the paths that the host's optional parts have, and removes those that a part had before and has no more.")
public final class WoolyTidy implements TaskModule<WoolyTidy.Args> {

    private static final String HEADER =
            "# Written by wooly-provision, format 1. Each line has an optional part, and a path that goes with it.\n";
    private static final String CACHE = "cache";

    public record Args(
            @Doc("The list.") HostPath record,

            @Doc(
                    "Each part's paths. A part that is not named keeps its own. The files in those of `cache` are not kept for a rollback.")
            Map<String, List<HostPath>> parts) {}

    private record Item(String part, HostPath path) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        List<Item> before = host.content(args.record())
                .map(Content::text)
                .orElse("")
                .lines()
                .map(line -> line.strip().split(" ", 2))
                .filter(words -> words.length == 2 && !words[0].startsWith("#") && words[1].startsWith("/"))
                .map(words -> new Item(words[0], new HostPath(words[1])))
                .toList();
        List<Item> after = new ArrayList<>(before);
        after.removeIf(item -> args.parts().containsKey(item.part()));
        args.parts().forEach((part, paths) -> paths.forEach(path -> after.add(new Item(part, path))));
        after.sort(Comparator.comparing(item -> item.part() + " " + item.path()));

        List<Change> changes = new ArrayList<>();
        for (Item item : before) {
            if (after.stream().noneMatch(kept -> kept.path().equals(item.path()))
                    && isOurs(item, host.stat(item.path()))) {
                if (item.part().equals(CACHE)) {
                    // Or the journal would take a copy of every model's weights.
                    changes.add(new Change.RunCommand(
                                    "empty the cache " + item.path(),
                                    Command.of("find", item.path().text(), "-xdev", "-mindepth", "2", "-delete"),
                                    Change.Effect.DECLARED)
                            .undoneBy(Command.of("true")));
                }
                changes.add(new Change.Remove(item.path()));
            }
        }
        if (!after.equals(before)) {
            changes.add(
                    after.isEmpty()
                            ? new Change.Remove(args.record())
                            : new Change.WriteFile(
                                    args.record(),
                                    Content.of(after.stream()
                                            .map(item -> item.part() + " " + item.path() + "\n")
                                            .collect(Collectors.joining("", HEADER, ""))),
                                    Attributes.ofMode("0644")));
        }
        return Outcome.of(changes);
    }

    /** A variable that was meant for a file may have named someone's folder. */
    private static boolean isOurs(Item item, FileState state) {
        return state.exists()
                && (state.kind() != FileState.Kind.DIRECTORY || item.part().equals(CACHE));
    }
}
