package org.woolyprovision.wooly.tidy;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.slurm.host.FileSystems;
import org.woolyprovision.wooly.client.WoolyClient;

@Named("wooly_remove")
@Doc(
        "Removes the named files, the sets of client libraries, and the folders that this leaves empty. Anyone else's files stay.")
public final class WoolyRemove implements TaskModule<WoolyRemove.Args> {

    public record Args(
            @Doc("The files.") List<HostPath> files,
            @Doc("The folder of the client libraries.") Optional<HostPath> libraries,

            @Doc("The folders that go if they are then empty.") @Default("[]")
            List<HostPath> folders,

            @Doc("Whether what is on a network file system goes too, although other hosts may use it.") @Default("true")
            boolean shared) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Set<HostPath> going = new LinkedHashSet<>();
        args.files().stream()
                .filter(file -> host.stat(file).exists() && host.stat(file).kind() != FileState.Kind.DIRECTORY)
                .forEach(going::add);
        args.libraries()
                .ifPresent(folder -> host.entries(folder).forEach((name, state) -> {
                    if (WoolyClient.isOurs(name, state)) {
                        going.add(folder.resolve(name));
                    }
                }));
        going.removeIf(
                path -> !args.shared() && !host.read(new IsLocal(path.parent().orElseThrow())));
        for (HostPath folder : args.folders()) {
            // One such as /usr/local/lib is the system's, even if it is empty.
            if (folder.text().matches("(?i).*wooly[^/]*")
                    && host.stat(folder).kind() == FileState.Kind.DIRECTORY
                    && host.list(folder).stream().map(folder::resolve).allMatch(going::contains)) {
                going.add(folder);
            }
        }
        return Outcome.of(going.stream().map(Change.Remove::new).toList());
    }

    private record IsLocal(HostPath folder) implements Fact<Boolean> {

        @Override
        public Command command() {
            return Command.of("stat", "-f", "-c", "%T", "--", folder.text());
        }

        @Override
        public Boolean parse(CommandResult result) {
            return FileSystems.isLocal(result.stdout().strip());
        }
    }
}
