package org.woolyprovision.slurm.module;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.layout.SeenFile;
import org.woolyprovision.slurm.layout.SharedFiles;

@Named("slurm_await")
@Doc(
        "After edits under `provision_draft`: waits until the shared files really hold them, and registers those files in `edited`.")
public final class SlurmAwaitModule implements TaskModule<SlurmAwaitModule.Args> {

    public record Args(
            @Doc("The `seen.files` that `slurm_facts` registered before the edits, less those that this host writes.")
            List<SeenFile> files,

            @Doc("Seconds to wait. NFS caches for up to 60.") @Default("90")
            int timeout) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Map<String, String> edited = new LinkedHashMap<>();
        args.files().stream()
                .filter(file -> !file.cached())
                .forEach(file -> host.checksum(new HostPath(file.path()))
                        .filter(checksum -> !checksum.equals(file.checksum()))
                        .ifPresent(checksum -> edited.put(file.path(), checksum)));
        Result known = Result.OK.with("edited", List.copyOf(edited.keySet()));
        return edited.isEmpty()
                ? Outcome.of(known)
                : SharedFiles.await(edited, Duration.ofSeconds(args.timeout()), known);
    }
}
