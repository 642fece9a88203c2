package org.woolyprovision.wooly.injection;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.SourceFile;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.wooly.check.Machine;
import org.woolyprovision.wooly.client.Elf;

/** The plugin's name is a link to a file that is named for its source and Slurm, so a new one takes over in one step. */
@Named("wooly_spank")
@Doc(
        "Builds the SPANK plugin against the host's Slurm, or copies a ready-built one, and has `srun` try it before it gets its name.")
public final class WoolySpank implements TaskModule<WoolySpank.Args> {

    public record Args(
            @Doc("The plugin on the host; its folder must exist.")
            HostPath path,

            @Doc("The C file. Without it, the plugin is removed.")
            Optional<SourceFile> source,

            @Doc("A ready-built plugin, in place of building one.")
            Optional<SourceFile> built,

            @Doc("The folder that holds `slurm/spank.h`; by default `include` beside Slurm's commands.")
            Optional<HostPath> includeDir,

            @Doc(SlurmHost.CONF_DOC) Optional<HostPath> conf,

            @Doc(SlurmHost.BIN_DIR_DOC) Optional<HostPath> binDir) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        args.built().filter(file -> Elf.machineOf(file.path()).isEmpty()).ifPresent(file -> {
            throw new InputException(
                    file.written() + " is not a whole Linux library",
                    "give wooly_spank_plugin the .so that the compiler wrote");
        });
        HostPath folder = args.path().parent().orElseThrow();
        List<Change> changes = new ArrayList<>();
        Optional<String> name = args.source().map(source -> install(args, source, host, changes));
        if (name.isEmpty() && host.stat(args.path()).exists()) {
            changes.add(new Change.Remove(args.path()));
        }
        host.list(folder).stream()
                .filter(other -> other.matches("plugin-.*\\.so(\\.sha256)?")
                        && name.filter(other::startsWith).isEmpty())
                .forEach(other -> changes.add(new Change.Remove(folder.resolve(other))));
        return Outcome.of(changes);
    }

    /** Adds the changes, and returns the name of the file behind the link. */
    private static String install(Args args, SourceFile source, HostView host, List<Change> changes) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        Content content = Content.of(args.built().orElse(source).path());
        String version = slurm.version().map(Object::toString).orElse("unknown");
        String name = "plugin-" + version + "-" + content.sha256().substring(0, 12) + ".so";
        HostPath file = HostFiles.beside(args.path(), name);
        HostPath checksum = HostFiles.beside(args.path(), name + ".sha256");
        Optional<String> expected = args.built().isPresent()
                ? Optional.of(content.sha256())
                : host.content(checksum).map(text -> text.text().strip());
        if (expected.isEmpty() || !expected.equals(host.checksum(file))) {
            changes.add(
                    args.built().isPresent()
                            ? copying(args.built().get(), file, slurm, host)
                            : new Change.RunCommand(
                                            "build the SPANK plugin for Slurm " + version,
                                            script(
                                                            slurm,
                                                            "build",
                                                            file.text(),
                                                            compiler(host),
                                                            headers(args, slurm, host)
                                                                    .text())
                                                    .withInput(content),
                                            Change.Effect.DECLARED)
                                    .undoneBy(Command.of("rm", "-f", file.text(), checksum.text())));
        }
        if (!host.stat(args.path()).linkTarget().equals(name)) {
            changes.add(new Change.MakeLink(args.path(), name));
        }
        return name;
    }

    private static Change copying(SourceFile built, HostPath file, SlurmHost slurm, HostView host) {
        String builtFor = Elf.machineOf(built.path()).orElseThrow();
        String processor = Machine.of(host).processor();
        if (!builtFor.equals(processor)) {
            throw new TaskFailure(built.written() + " is built for " + builtFor + ", and the host is " + processor
                    + ".\nSet wooly_spank_plugin for this host.");
        }
        return new Change.WriteFile(
                file, Content.of(built.path()), Attributes.ofMode("0755"), Optional.of(script(slurm, "try", "%s")));
    }

    private static String compiler(HostView host) {
        return Stream.of("/usr/bin/cc", "/usr/bin/gcc", "/usr/local/bin/cc", "/usr/bin/clang")
                .filter(path -> host.follow(new HostPath(path)).exists())
                .findFirst()
                .orElseThrow(
                        () -> new TaskFailure(
                                "the host has no C compiler for the SPANK plugin.\nInstall gcc, or set wooly_spank_plugin to a ready-built one."));
    }

    private static HostPath headers(Args args, SlurmHost slurm, HostView host) {
        HostPath folder = args.includeDir()
                .orElseGet(() -> new HostPath(slurm.program("srun")
                        .replaceFirst("^/bin/", "/usr/bin/")
                        .replaceFirst("[^/]*/srun$", "include")));
        if (!host.follow(folder.resolve("slurm/spank.h")).exists()) {
            throw new TaskFailure(
                    folder
                            + " has no slurm/spank.h.\nInstall libslurm-dev or slurm-devel, or set wooly_spank_include_dir or wooly_spank_plugin.");
        }
        return folder;
    }

    private static Command script(SlurmHost slurm, String... arguments) {
        return slurm.configured(Command.script(WoolySpank.class, "spank.sh", arguments))
                .withEnvironment(Map.of("SRUN", slurm.program("srun")));
    }
}
