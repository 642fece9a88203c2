package org.woolyprovision.slurm.host;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.version.SlurmVersion;

/**
 * What a host has of Slurm; any part may be missing.
 *
 * @param binDir the folder of {@code scontrol}
 * @param conf a {@code slurm.conf} that exists and can be read
 * @param nodeName the host's name in Slurm, which need not be its name in the inventory
 */
public record SlurmHost(
        Optional<HostPath> binDir,
        Optional<HostPath> conf,
        Optional<SlurmVersion> version,
        Distribution distribution,
        Optional<Daemon> slurmd,
        Optional<Daemon> slurmctld,
        Optional<String> nodeName) {
    private static final String NO_COMMANDS =
            "Slurm's commands were not found. Install Slurm, or give the folder of scontrol as bin_dir.";
    private static final String NO_CONF = "No readable slurm.conf was found. Give its path as conf.";

    public static final String CONF_DOC = "The path of `slurm.conf`, in place of looking for it.";
    public static final String BIN_DIR_DOC = "The folder of Slurm's commands, in place of looking for it.";

    /** Asks the host; {@code conf} and {@code binDir} override the search. */
    public static SlurmHost on(HostView host, Optional<HostPath> conf, Optional<HostPath> binDir) {
        return host.read(new Discovery(conf, binDir));
    }

    /** The path of one of Slurm's commands, such as {@code sbatch}. */
    public String program(String name) {
        return binDir.orElseThrow(() -> new TaskFailure(NO_COMMANDS))
                .resolve(name)
                .text();
    }

    /** Points any of Slurm's commands that {@code command} runs at this host's configuration. */
    public Command configured(Command command) {
        return conf.map(path -> command.withEnvironment(Map.of("SLURM_CONF", path.text())))
                .orElse(command);
    }

    public Command command(String name, String... arguments) {
        return configured(Command.of(
                Stream.concat(Stream.of(program(name)), Stream.of(arguments)).toList()));
    }

    public HostPath requireConf() {
        return conf.orElseThrow(() -> new TaskFailure(NO_CONF));
    }

    /** Why Slurm cannot be used from this host, with the remedy. Asks the controller, under a time limit. */
    public Optional<String> problem(HostView host) {
        return binDir.isEmpty() ? Optional.of(NO_COMMANDS) : problem(host.read(Controllers.seenFrom(this)));
    }

    /** As {@link #problem(HostView)}, for an answer at hand. */
    public Optional<String> problem(Controllers controllers) {
        if (controllers.inCharge().isPresent() || controllers.wereNotAsked()) {
            return Optional.empty();
        }
        return Optional.of(
                conf.isEmpty()
                        ? NO_CONF
                        : "Slurm's controller does not answer. Check that slurmctld and munge run, and that"
                                + " \"scontrol ping\" works on this host. It gave: " + controllers.answer());
    }

    /** Whether slurmd has its files from the controller. */
    public boolean slurmdIsConfigless() {
        return distribution == Distribution.CONFIGLESS
                || slurmd.filter(Daemon::hasConfServer).isPresent();
    }
}
