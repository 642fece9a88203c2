package org.woolyprovision.wooly.client;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

@Named("wooly_client")
@Doc("Copies WoolyAI's client libraries to a node from the control machine, so the node needs no internet.")
public final class WoolyClient implements TaskModule<WoolyClient.Args> {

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
        List<Change> changes = new ArrayList<>();
        Map<HostPath, Content> contents = new HashMap<>();
        args.source().libraries().forEach((name, file) -> {
            HostPath path = args.dest().resolve(name);
            Content content = Content.of(file);
            // Two names for one file would overwrite each other in every run.
            if (!content.equals(contents.computeIfAbsent(host.resolve(path), target -> content))) {
                throw new TaskFailure("links in " + args.dest() + " make " + name
                        + " the same file as another library, and in this release they differ.\nRemove the links.");
            }
            Attributes missing = wanted.missingFrom(host.follow(path));
            if (!host.checksum(path).equals(Optional.of(content.sha256()))) {
                changes.add(new Change.WriteFile(path, content, missing));
            } else if (!missing.isEmpty()) {
                changes.add(new Change.SetAttributes(host.resolve(path), missing));
            }
        });
        return Outcome.of(changes);
    }
}
