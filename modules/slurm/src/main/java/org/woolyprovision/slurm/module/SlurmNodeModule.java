package org.woolyprovision.slurm.module;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.slurm.config.GresCount;
import org.woolyprovision.slurm.edit.GresListEdit;
import org.woolyprovision.slurm.edit.NodeEdit;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.version.SlurmVersion;

@Named("slurm_node")
@Doc("Edits the GRES and features of nodes that `slurm.conf` defines, splitting ranges where it must.")
public final class SlurmNodeModule implements TaskModule<SlurmNodeModule.Args> {

    public record Args(
            @Doc(FileEdits.PATH_DOC) HostPath path,
            @Doc("The nodes, as a hostlist or a list.") NodeNames name,

            @Doc("Counts to merge into `Gres`, by `name` or `name:type`.") @Default("{}")
            Map<String, GresCount> gres,

            @Doc(
                    "Whether `gres` gives all the items of each name in it, so that other types go and a bare name has none.")
            @Default("false")
            boolean exactTypes,

            @Doc("Features to add.") @Default("[]") Items features,

            @Doc("GRES to take away, by `name` or `name:type`.") @Default("[]")
            Items removeGres,

            @Doc("Features to take away.") @Default("[]") Items removeFeatures,

            @Doc("`absent` takes away what `gres` and `features` name. The nodes stay.") @Default("present")
            Presence state,

            @Doc("Whether a feature may move a node into or out of a partition, through a `NodeSet`.") @Default("false")
            boolean allowPartitionChange,

            @Doc(FileEdits.VERSION_DOC) Optional<SlurmVersion> slurmVersion) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        NodeEdit edit = args.state() == Presence.PRESENT
                ? new NodeEdit(
                        args.name().names(),
                        new GresListEdit(args.gres(), args.removeGres().list(), args.exactTypes()),
                        args.features().list(),
                        args.removeFeatures().list(),
                        args.allowPartitionChange())
                : removal(args);
        FileTree tree = FileEdits.filesOn(host, args.slurmVersion()).slurmConf(args.path());
        return FileEdits.writing(() -> edit.applyTo(tree), Attributes.KEEP);
    }

    private static NodeEdit removal(Args args) {
        List<String> gres = Stream.concat(args.gres().keySet().stream(), args.removeGres().list().stream())
                .toList();
        List<String> features = Stream.concat(args.features().list().stream(), args.removeFeatures().list().stream())
                .toList();
        if (gres.isEmpty() && features.isEmpty()) {
            throw new InputException(
                    "state: absent takes away GRES and features, and none is named",
                    "name some; to remove the node itself, which kills its jobs, edit the file by hand");
        }
        return new NodeEdit(
                args.name().names(),
                new GresListEdit(Map.of(), gres),
                List.of(),
                features,
                args.allowPartitionChange());
    }
}
