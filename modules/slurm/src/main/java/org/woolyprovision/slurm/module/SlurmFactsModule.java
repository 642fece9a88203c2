package org.woolyprovision.slurm.module;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Lookahead;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.host.Controllers;
import org.woolyprovision.slurm.host.Distribution;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.layout.SeenFile;
import org.woolyprovision.slurm.reload.Unread;

@Named("slurm_facts")
@Doc("Finds Slurm on a host. A Slurm that is absent or silent is reported in `problem`, and is no failure.")
public final class SlurmFactsModule implements TaskModule<SlurmFactsModule.Args> {

    private static final List<String> USUAL_NEIGHBOURS = List.of("gres.conf", "cgroup.conf", "plugstack.conf");

    public record Args(
            @Doc(SlurmHost.CONF_DOC) Optional<HostPath> conf,
            @Doc(SlurmHost.BIN_DIR_DOC) Optional<HostPath> binDir,

            @Doc(
                    "If given, the controller is asked only from these nodes, and from a host that runs slurmctld, lacks `slurm.conf`, or whose munge fails. Elsewhere it is taken to answer.")
            Optional<List<String>> askFrom) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        Optional<Fact<Controllers>> ping = slurm.binDir().map(folder -> ping(args, slurm));
        ping.ifPresent(fact -> host.lookAhead(Lookahead.ofFacts(fact)));
        slurm.conf()
                .ifPresent(conf -> host.lookAhead(Lookahead.ofFiles(Stream.concat(
                                Stream.of(conf), USUAL_NEIGHBOURS.stream().map(name -> HostFiles.beside(conf, name)))
                        .toList())));
        Unread.lookAhead(host, slurm);
        List<SeenFile> files = SeenFile.all(host, slurm);
        Optional<Controllers> controllers = ping.map(host::readRecent);
        Optional<String> problem = (args.conf().isPresent() && slurm.conf().isEmpty())
                ? Optional.of(args.conf().get() + " is missing or cannot be read. Correct conf, or leave it out.")
                : controllers.map(slurm::problem).orElseGet(() -> slurm.problem(host));
        // Commands that reach a controller with no file at hand have found it through DNS.
        Distribution distribution =
                (problem.isEmpty() && slurm.conf().isEmpty()) ? Distribution.CONFIGLESS : slurm.distribution();
        String way = distribution.name().toLowerCase(Locale.ROOT);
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

    private static Fact<Controllers> ping(Args args, SlurmHost slurm) {
        boolean spared = slurm.slurmctld().isEmpty()
                && slurm.conf().isPresent()
                && args.askFrom()
                        .filter(nodes -> !nodes.contains(slurm.nodeName().orElse("")))
                        .isPresent();
        return spared ? Controllers.seenIfMungeFails(slurm) : Controllers.seenFrom(slurm);
    }

    private static String text(Optional<?> value) {
        return value.map(Object::toString).orElse("");
    }
}
