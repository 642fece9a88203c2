package org.woolyprovision.wooly.client;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.TaskFailure;

/** Each release has a folder of its own, and the libraries' names lead through one link. So one rename switches them all. */
@Named("wooly_client")
@Doc(
        "Copies WoolyAI's client libraries to a node from the control machine, so the node needs no internet. They switch as a set.")
public final class WoolyClient implements TaskModule<WoolyClient.Args> {

    private static final String CURRENT = "current";
    private static final String SET = "set-[0-9a-f]{12}";

    public record Args(
            @Doc("Where the libraries come from.") ClientSource source,

            @Doc("The folder on the node, which must exist.")
            HostPath dest,

            @Doc("Their owner.") @Default("root") String owner,
            @Doc("Their group.") @Default("root") String group) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        // Looked at first, so that a run which only validates downloads nothing.
        if (host.follow(args.dest()).kind() != FileState.Kind.DIRECTORY) {
            throw new TaskFailure(args.dest() + " is not a folder. Create it in an earlier task.");
        }
        Attributes wanted = new Attributes(
                Optional.of(FileMode.parse("0755")), Optional.of(args.owner()), Optional.of(args.group()));
        Map<String, Content> libraries = new TreeMap<>();
        args.source().libraries().forEach((name, file) -> libraries.put(name, Content.of(file)));
        String set = "set-"
                + Content.of(libraries.entrySet().stream()
                                .map(library ->
                                        library.getKey() + library.getValue().sha256())
                                .collect(Collectors.joining()))
                        .sha256()
                        .substring(0, 12);
        Map<String, FileState> present = host.entries(args.dest());

        List<Change> changes = filling(args.dest().resolve(set), libraries, wanted, host);
        // A name that is new is linked ahead, and a loose file gives way only once there is a set behind its name.
        List<Change> afterwards = new ArrayList<>();
        libraries
                .keySet()
                .forEach(name -> (present.containsKey(name) ? afterwards : changes)
                        .addAll(linking(args.dest().resolve(name), CURRENT + "/" + name, host)));
        changes.addAll(linking(args.dest().resolve(CURRENT), set, host));
        changes.addAll(afterwards);
        present.forEach((name, state) -> {
            if (isOurs(name, state) && !libraries.containsKey(name) && !name.equals(set) && !name.equals(CURRENT)) {
                changes.add(new Change.Remove(args.dest().resolve(name)));
            }
        });
        return Outcome.of(changes);
    }

    /** Whether an entry of the libraries' folder is one that this module makes. */
    public static boolean isOurs(String name, FileState state) {
        return name.matches(SET)
                || state.linkTarget().matches(SET)
                || state.linkTarget().equals(CURRENT + "/" + name);
    }

    private static List<Change> filling(
            HostPath folder, Map<String, Content> libraries, Attributes wanted, HostView host) {
        List<Change> changes = new ArrayList<>();
        FileState state = host.stat(folder);
        if (!state.exists()) {
            changes.add(new Change.MakeDirectory(folder, wanted));
        } else if (!wanted.missingFrom(state).isEmpty()) {
            changes.add(new Change.SetAttributes(folder, wanted.missingFrom(state)));
        }
        libraries.forEach((name, content) -> {
            HostPath path = folder.resolve(name);
            Attributes missing = wanted.missingFrom(host.follow(path));
            if (!host.checksum(path).equals(Optional.of(content.sha256()))) {
                changes.add(new Change.WriteFile(path, content, missing));
            } else if (!missing.isEmpty()) {
                changes.add(new Change.SetAttributes(host.resolve(path), missing));
            }
        });
        return changes;
    }

    private static List<Change> linking(HostPath path, String target, HostView host) {
        return host.stat(path).linkTarget().equals(target) ? List.of() : List.of(new Change.MakeLink(path, target));
    }
}
