package org.woolyprovision.wooly.prolog;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.Rereading;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.version.SlurmVersion;

@Named("wooly_hold")
@Doc(
        "On the controller: keeps jobs off nodes that lack the task prolog. A rollback releases them only if they no longer need it.")
public final class WoolyHold implements Rereading<WoolyHold.Args> {
    public record Args(
            @Doc("Slurm's names of the nodes.") List<String> nodes,
            @Doc("The task prolog.") HostPath prolog,

            @Doc("The file that remembers which nodes have the prolog.")
            HostPath ledger,

            @Doc(SlurmHost.CONF_DOC) Optional<HostPath> conf,

            @Doc(SlurmHost.BIN_DIR_DOC) Optional<HostPath> binDir) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        Set<String> held = Hold.nodes(host, slurm);
        return Outcome.of(Hold.taking(
                slurm,
                args.nodes().stream().filter(node -> !held.contains(node)).toList()));
    }

    @Override
    public boolean repeats(Args args, boolean asHandler) {
        return true;
    }

    @Override
    public Outcome afterRollback(Args args, HostView host) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        List<String> named = ScriptKey.valuesIn(HostFiles.of(host, slurm).meaningOf(slurm.requireConf()));
        PrologRecord ledger = PrologRecord.read(host, args.ledger());
        Map<Boolean, List<String>> byNeed = args.nodes().stream()
                .filter(Hold.nodes(host, slurm)::contains)
                .collect(Collectors.partitioningBy(
                        node -> named.stream().anyMatch(script -> staysHeld(node, script, args.prolog(), ledger))));
        List<String> kept = byNeed.getOrDefault(true, List.of());
        List<Change> changes = new ArrayList<>(Hold.releasing(slurm, byNeed.getOrDefault(false, List.of())));
        // Up to 24.05 a rollback restarts only the daemons that the run did. A node that has come back since may have
        // read the prolog's name from the controller's file.
        if (!changes.isEmpty()
                && slurm.version().filter(SlurmVersion::reconfiguresFully).isEmpty()) {
            changes.add(
                    0,
                    new Change.RunCommand(
                            "have the held nodes read Slurm's files again",
                            slurm.configured(
                                    Command.script(WoolyHold.class, "reconfigure.sh", slurm.program("scontrol"))),
                            Change.Effect.DECLARED));
        }
        return Outcome.of(changes)
                .reporting(Result.OK.warning(
                        kept.isEmpty()
                                ? List.of()
                                : List.of(Hostlist.compress(kept)
                                        + ": still held, since jobs there would need a task prolog that is missing.")));
    }

    /** Where a rollback is itself taken back, the ledger has the prolog again before {@code slurm.conf} does. */
    static boolean staysHeld(String node, String named, HostPath prolog, PrologRecord ledger) {
        return ledger.misses(named, node)
                || ledger.misses(prolog.text(), node)
                || (SiteProlog.isOurs(named, prolog, ledger) && !ledger.knows(named));
    }
}
