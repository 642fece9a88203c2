package org.woolyprovision.wooly.pool;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.config.GresConf;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;

@Named("wooly_gpus_before")
@Doc(
        "Notes on a node what Slurm's files say of its GPUs before the pool takes any, or reads that note. Registers `before` and `counts` if there was one.")
public final class WoolyGpusBefore implements TaskModule<WoolyGpusBefore.Args> {

    public record Args(
            @Doc("The note.") HostPath path,
            @Doc("Whether to write it if it is missing.") boolean note,
            @Doc("The host's name in Slurm.") String node,

            @Doc(SlurmHost.CONF_DOC) Optional<HostPath> conf,

            @Doc(SlurmHost.BIN_DIR_DOC) Optional<HostPath> binDir) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Optional<GpusBefore> noted = Notes.read(host, args.path(), fields -> {
            Map<String, Long> gres = new LinkedHashMap<>();
            Notes.mapping(fields, "gres").forEach((item, count) -> gres.put(item, ((Number) count).longValue()));
            return new GpusBefore(gres, Notes.texts(fields, "lines"), Notes.texts(fields, "types"));
        });
        if (noted.isPresent() || !args.note()) {
            return Outcome.of(noted.map(
                            before -> Result.OK.with("before", before.values()).with("counts", before.counts()))
                    .orElse(Result.OK));
        }
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        HostFiles files = HostFiles.of(host, slurm);
        GpusBefore before = GpusBefore.of(
                args.node(),
                files.meaningOf(slurm.requireConf()),
                HostFiles.blamingHost(
                        () -> GresConf.of(files.gresConf(HostFiles.beside(slurm.requireConf(), "gres.conf")))));
        return Outcome.of(
                new Change.WriteFile(args.path(), Content.of(Notes.text(before.values())), Attributes.ofMode("0644")));
    }
}
