package org.woolyprovision.slurm.module;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.slurm.config.GresCount;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.edit.GresEdit;
import org.woolyprovision.slurm.edit.WantedDevices;
import org.woolyprovision.slurm.edit.WantedGres;
import org.woolyprovision.slurm.edit.WantedRecords;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.version.SlurmVersion;

@Named("slurm_gres")
@Doc("Edits one resource in `gres.conf`, and keeps like nodes on one line.")
public final class SlurmGresModule implements TaskModule<SlurmGresModule.Args> {

    public record Args(
            @Doc("The main `gres.conf`. It is created if it is missing.")
            HostPath path,

            @Doc("The nodes, as a hostlist or a list. Without it, the lines that have no `NodeName` are edited.")
            Optional<NodeNames> nodes,

            @Doc("The nodes that read this file, if not all do. Any other in `nodes` is left out.")
            Optional<NodeNames> readers,

            @Doc("The resource, such as `gpu`.") String name,

            @Doc("How many each node has; K, M and G are powers of 1024.")
            Optional<GresCount> count,

            @Doc("Its type, such as `h100`.") Optional<String> type,

            @Doc("Its device files, such as `/dev/nvidia[0-3]`.")
            Optional<String> file,

            @Doc("In place of `count`, `type` and `file`: all the records of this name that each node is to have.")
            Optional<List<Devices>> devices,

            @Doc("All its flags, such as `CountOnly`.") Optional<Items> flags,

            @Doc("`absent` removes the records with this name, and this type or file if given.") @Default("present")
            Presence state,

            @Doc(FileEdits.VERSION_DOC) Optional<SlurmVersion> slurmVersion) {

        public Args {
            if (devices.isPresent()
                    && (count.isPresent() || type.isPresent() || file.isPresent() || state == Presence.ABSENT)) {
                throw new IllegalArgumentException(
                        "devices goes without count, type, file and state: absent; give the first three in its items");
            }
        }
    }

    public record Devices(
            @Doc("Device files, such as `/dev/nvidia[0-3]`.")
            String file,

            @Doc("Their type. Without it, they have none.") Optional<String> type,

            @Doc("How many they hold between them, for a resource such as `shard`.")
            Optional<GresCount> count) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Optional<Set<String>> nodes = args.nodes().map(named -> new LinkedHashSet<>(named.names()));
        args.readers().ifPresent(readers -> nodes.ifPresent(names -> names.retainAll(readers.names())));
        GresEdit edit = new GresEdit(nodes, wanted(args), args.state() == Presence.PRESENT);
        HostFiles files = FileEdits.filesOn(host, args.slurmVersion());
        FileTree tree = files.gresConf(args.path());
        HostPath slurmConf = HostFiles.beside(args.path(), "slurm.conf");
        Attributes attributes = host.follow(args.path()).exists() ? Attributes.KEEP : like(host.follow(slurmConf));
        return FileEdits.writing(() -> edit.applyTo(tree, () -> allNodes(files, slurmConf)), attributes);
    }

    private static WantedRecords wanted(Args args) {
        Optional<List<String>> flags = args.flags().map(Items::list);
        if (args.devices().isEmpty()) {
            return new WantedGres(args.name(), args.type(), args.file(), args.count(), flags);
        }
        return new WantedDevices(
                args.name(),
                args.devices().get().stream()
                        .map(group -> new WantedGres(
                                args.name(), group.type(), Optional.of(group.file()), group.count(), flags))
                        .toList());
    }

    private static Set<String> allNodes(HostFiles files, HostPath slurmConf) {
        if (files.read(slurmConf.text()).isEmpty()) {
            throw new InputException(
                    "a line without NodeName must be split, and there is no " + slurmConf + " to tell the other nodes",
                    "leave out nodes, to change that line for every node that reads the file");
        }
        SlurmConf conf = files.meaningOf(slurmConf);
        long room = conf.value("MaxNodeCount")
                .flatMap(GresCount::find)
                .map(GresCount::value)
                .orElse(0L);
        if (room > conf.nodes().size()) {
            throw new InputException(
                    "a line of gres.conf without NodeName must be split, and the dynamic nodes that MaxNodeCount allows"
                            + " would lose it",
                    "start each such line with NodeName= and all the nodes that it is for, dynamic ones too");
        }
        return conf.nodes().keySet();
    }

    private static Attributes like(FileState slurmConf) {
        Optional<FileState> model = Optional.of(slurmConf).filter(FileState::exists);
        return new Attributes(
                Optional.of(FileMode.parse("0644")),
                model.map(file -> file.owner().name()),
                model.map(file -> file.group().name()));
    }
}
