package org.woolyprovision.wooly.prolog;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.cluster.LiveCluster;
import org.woolyprovision.slurm.cluster.LiveNode;
import org.woolyprovision.slurm.config.Node;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;

@Named("wooly_roster")
@Doc(
        "On the controller: compares Slurm's nodes with the inventory. Registers in `down` the hosts that Slurm does not expect to answer, each with its reason, and in `strangers` the nodes in service that the inventory lacks.")
public final class WoolyRoster implements TaskModule<WoolyRoster.Args> {
    private static final Set<String> STARTS_OUT_OF_SERVICE = Set.of("DOWN", "FUTURE", "CLOUD");

    public record Args(
            @Doc("The inventory's names of the compute hosts that were not reached.")
            Optional<List<String>> unseen,

            @Doc("All hosts that get the task prolog if they are nodes.")
            Listing listing,

            @Doc(SlurmHost.CONF_DOC) Optional<HostPath> conf,

            @Doc(SlurmHost.BIN_DIR_DOC) Optional<HostPath> binDir) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        Map<String, Node> defined =
                HostFiles.of(host, slurm).meaningOf(slurm.requireConf()).nodes();
        Map<String, LiveNode> live = host.readRecent(LiveCluster.whole(slurm)).nodes();
        Map<String, Optional<String>> whyDown = new LinkedHashMap<>();
        defined.forEach((name, node) -> whyDown.put(
                name,
                Optional.ofNullable(node.settings().get("state"))
                        .filter(state -> STARTS_OUT_OF_SERVICE.stream().anyMatch(state::equalsIgnoreCase))
                        .map(state -> "slurm.conf has it as " + state)));
        live.forEach((name, node) -> whyDown.put(name, whyDown(node)));
        return Outcome.of(compare(
                Roster.of(defined, live, args.listing()).nodeOf(), args.unseen().orElse(List.of()), whyDown));
    }

    /** A node that only does not respond is an alarm until Slurm gives it up. */
    static Optional<String> whyDown(LiveNode node) {
        return node.isPoweredOff()
                        || node.state().contains("DOWN")
                        || node.state().contains("POWERING_UP")
                ? Optional.of("Slurm has it as " + String.join("+", node.state())
                        + (node.reason().isEmpty() ? "" : " (" + node.reason() + ")"))
                : Optional.empty();
    }

    /** {@code whyDown} has every node. */
    static Result compare(Map<String, String> nodeOf, List<String> unseen, Map<String, Optional<String>> whyDown) {
        Map<String, String> down = new LinkedHashMap<>();
        Set<String> strangers = new TreeSet<>(whyDown.keySet());
        strangers.removeIf(node -> whyDown.getOrDefault(node, Optional.empty()).isPresent());
        nodeOf.forEach((host, node) -> {
            strangers.remove(node);
            whyDown.getOrDefault(node, Optional.empty()).ifPresent(why -> down.put(host, why));
        });
        // A host that could not be asked for its name in Slurm may be any of them.
        boolean allNamed = nodeOf.keySet().containsAll(unseen);
        return Result.OK.with("down", down).with("strangers", allNamed ? List.copyOf(strangers) : List.of());
    }
}
