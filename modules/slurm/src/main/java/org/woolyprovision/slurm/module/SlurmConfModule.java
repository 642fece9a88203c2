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
import org.woolyprovision.slurm.edit.SettingsEdit;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.version.SlurmVersion;

@Named("slurm_conf")
@Doc("Edits the cluster-wide settings of `slurm.conf`, and keeps every other byte.")
public final class SlurmConfModule implements TaskModule<SlurmConfModule.Args> {

    public record Args(
            @Doc(FileEdits.PATH_DOC) HostPath path,

            @Doc("Keys and their whole values.") @Default("{}")
            Map<String, Items> set,

            @Doc("Keys to take out.") @Default("[]") Items unset,

            @Doc("Items to merge into list values, such as `GresTypes`.") @Default("{}")
            Map<String, Items> add,

            @Doc("Items to take out of list values.") @Default("{}")
            Map<String, Items> remove,

            @Doc(FileEdits.VERSION_DOC) Optional<SlurmVersion> slurmVersion) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        SettingsEdit edit = new SettingsEdit(
                Items.joined(args.set()), args.unset().list(), Items.lists(args.add()), Items.lists(args.remove()));
        FileTree tree = FileEdits.filesOn(host, args.slurmVersion()).slurmConf(args.path());
        return FileEdits.writing(() -> edit.applyTo(tree), Attributes.KEEP);
    }
}
