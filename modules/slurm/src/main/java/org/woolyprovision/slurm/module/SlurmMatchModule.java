package org.woolyprovision.slurm.module;

import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.slurm.edit.MatchEdit;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.version.SlurmVersion;

@Named("slurm_match")
@Doc(
        "Gives a copy of `slurm.conf` the original's bytes, if the two mean the same and differ only in their node lines. Any other copy is left alone.")
public final class SlurmMatchModule implements TaskModule<SlurmMatchModule.Args> {

    public record Args(
            @Doc(FileEdits.PATH_DOC) HostPath path,

            @Doc("The `contents` that `slurm_files` registered for the original.")
            List<String> original,

            @Doc(FileEdits.VERSION_DOC) Optional<SlurmVersion> slurmVersion) {

        public Args {
            original.forEach(Base64.getDecoder()::decode);
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        MatchEdit edit = new MatchEdit(args.original().stream()
                .map(file -> Content.of(Base64.getDecoder().decode(file)))
                .toList());
        FileTree tree = FileEdits.filesOn(host, args.slurmVersion()).slurmConf(args.path());
        return FileEdits.writing(() -> edit.applyTo(tree), Attributes.KEEP);
    }
}
