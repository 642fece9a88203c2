package org.woolyprovision.slurm.module;

import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.version.SlurmVersion;

@Named("slurm_files")
@Doc("Reads `slurm.conf` and its includes, and registers them in `contents` for `slurm_match`.")
public final class SlurmFilesModule implements TaskModule<SlurmFilesModule.Args> {

    public record Args(
            @Doc("The main `slurm.conf`.") HostPath path,
            @Doc(FileEdits.VERSION_DOC) Optional<SlurmVersion> slurmVersion) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        List<String> contents = FileEdits.filesOn(host, args.slurmVersion()).slurmConf(args.path()).files().stream()
                .map(file -> Base64.getEncoder().encodeToString(file.bytes()))
                .toList();
        return Outcome.of(Result.OK.with("contents", contents));
    }
}
