package org.woolyprovision.wooly.prolog;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.syntax.ConfFile;

@Named("wooly_retire")
@Doc(
        "Removes scripts of ours that `slurm.conf` has stopped naming, once the host's slurmd has read that. Registers whether one `stays`.")
public final class WoolyRetire implements TaskModule<WoolyRetire.Args> {

    public record Args(
            @Doc("The scripts.") List<HostPath> paths,

            @Doc(SlurmHost.CONF_DOC) Optional<HostPath> conf,

            @Doc(SlurmHost.BIN_DIR_DOC) Optional<HostPath> binDir) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        List<HostPath> present =
                args.paths().stream().filter(path -> host.stat(path).exists()).toList();
        if (present.isEmpty()) {
            return Outcome.of(Result.OK);
        }
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        List<String> words = new ArrayList<>(
                List.of(slurm.program("scontrol"), slurm.slurmd().isPresent() ? "slurmd" : ""));
        present.forEach(path -> words.add(path.text()));
        String files = slurm.conf().stream()
                .flatMap(conf -> HostFiles.of(host, slurm).slurmConf(conf).files().stream())
                .map(ConfFile::path)
                .collect(Collectors.joining("\n"));
        List<Change> changes = new ArrayList<>(List.of(new Change.RunCommand(
                "wait until nothing names " + String.join(", ", words.subList(2, words.size())),
                slurm.configured(Command.script(WoolyRetire.class, "unnamed.sh", words.toArray(String[]::new)))
                        .withEnvironment(Map.of("SLURM_FILES", files)),
                Change.Effect.NONE)));
        present.forEach(path -> changes.add(new Change.Remove(path)));
        Result gone = Result.OK.with("stays", false);
        return Outcome.of(changes)
                .reporting(gone)
                .then(
                        results -> results.get(0).succeeded()
                                ? gone
                                : Result.OK
                                        .with("stays", true)
                                        .deferring(
                                                results.get(0).stdout().strip()
                                                        + ", and without the file every job here would fail. So it stays; apply again."));
    }
}
