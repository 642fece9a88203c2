package org.woolyprovision.slurm.module;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.host.Controllers;
import org.woolyprovision.slurm.host.Distribution;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.layout.SeenFile;

@Named("slurm_facts")
@Doc("Finds Slurm on a host. A Slurm that is absent or silent is reported in `problem`, and is no failure.")
public final class SlurmFactsModule implements TaskModule<SlurmFactsModule.Args> {

    public record Args(
            @Doc(FileEdits.CONF_DOC) Optional<HostPath> conf,
            @Doc(FileEdits.BIN_DIR_DOC) Optional<HostPath> binDir) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        Optional<Controllers> controllers = slurm.binDir().map(folder -> host.read(Controllers.seenFrom(slurm)));
        Optional<String> problem = (args.conf().isPresent() && slurm.conf().isEmpty())
                ? Optional.of(args.conf().get() + " is missing or cannot be read. Correct conf, or leave it out.")
                : controllers.map(slurm::problem).orElseGet(() -> slurm.problem(host));
        // Commands that reach a controller with no file at hand have found it through DNS.
        Distribution distribution =
                (problem.isEmpty() && slurm.conf().isEmpty()) ? Distribution.CONFIGLESS : slurm.distribution();
        String way = distribution.name().toLowerCase(Locale.ROOT);
        List<SeenFile> files = SeenFile.all(host, slurm);
        boolean standsBy = controllers.filter(Controllers::standsBy).isPresent();
        return Outcome.of(Result.OK
                .with("installed", slurm.binDir().isPresent())
                .with("answering", problem.isEmpty())
                .with("problem", text(problem))
                .with("version", text(slurm.version()))
                .with("bin_dir", text(slurm.binDir()))
                .with("conf", text(slurm.conf()))
                .with("conf_dir", text(slurm.conf().flatMap(HostPath::parent)))
                .with("distribution", way)
                .with("runs_slurmd", slurm.slurmd().isPresent())
                .with("runs_slurmctld", slurm.slurmctld().isPresent())
                .with("node_name", text(slurm.nodeName()))
                .with("controllers", controllers.map(Controllers::names).orElse(List.of()))
                .with("in_charge", slurm.slurmctld().isPresent() && problem.isEmpty() && !standsBy)
                .with("generated_by", text(files.stream().findFirst().map(SeenFile::generatedBy)))
                .with(
                        "seen",
                        Map.of(
                                "host",
                                host.name(),
                                "distribution",
                                way,
                                "controller_name",
                                text(controllers.flatMap(Controllers::own)),
                                "files",
                                files.stream().map(SeenFile::values).toList())));
    }

    private static String text(Optional<?> value) {
        return value.map(Object::toString).orElse("");
    }
}
