package org.woolyprovision.slurm.module;

import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.slurm.edit.PartitionEdit;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.version.SlurmVersion;

@Named("slurm_partition")
@Doc("Edits, creates or removes a partition in `slurm.conf`.")
public final class SlurmPartitionModule implements TaskModule<SlurmPartitionModule.Args> {

    public record Args(
            @Doc(FileEdits.PATH_DOC) HostPath path,
            @Doc("The partition.") String name,

            @Doc("Keys and their values. A missing partition is created if `Nodes` is among them.") @Default("{}")
            Map<String, Items> set,

            @Doc("Keys to take off its line.") @Default("[]")
            Items unset,

            @Doc("`absent` removes the partition.") @Default("present")
            Presence state,

            @Doc(FileEdits.VERSION_DOC) Optional<SlurmVersion> slurmVersion) {

        public Args {
            if (state == Presence.ABSENT && !(set.isEmpty() && unset.list().isEmpty())) {
                throw new IllegalArgumentException(
                        "state: absent removes the whole partition, so it takes neither set nor unset");
            }
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        PartitionEdit edit = new PartitionEdit(
                args.name(), Items.joined(args.set()), args.unset().list());
        FileTree tree = FileEdits.filesOn(host, args.slurmVersion()).slurmConf(args.path());
        return FileEdits.writing(
                () -> args.state() == Presence.PRESENT ? edit.applyTo(tree) : edit.removeFrom(tree), Attributes.KEEP);
    }
}
