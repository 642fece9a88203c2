package org.woolyprovision.wooly.prolog;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.cluster.Cluster;
import org.woolyprovision.slurm.cluster.LiveNode;
import org.woolyprovision.slurm.config.Node;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;

@Named("wooly_roster")
@Doc(
        "On the controller: compares Slurm's nodes with the inventory. Registers in `down` the hosts that Slurm does not expect to answer, each with its reason, and in `strangers` the nodes in service that the inventory lacks.")
public final class WoolyRoster implements TaskModule<WoolyRoster.Args> {
    private static final Set<String> OUT_OF_SERVICE = Set.of("DOWN", "POWERING_UP");
    private static final Set<String> STARTS_OUT_OF_SERVICE = Set.of("DOWN", "FUTURE", "CLOUD");

    public record Args(
            @Doc("The inventory's names of the compute hosts that were not reached.")
            Optional<List<String>> unseen,

            @Doc("Slurm's names of the hosts that were reached.")
            Optional<List<String>> seen,

            @Doc("The inventory's names of all hosts that get the task prolog if they are nodes.")
            List<String> listed,

            @Doc("The path of `slurm.conf`, if it is not found.")
            Optional<HostPath> conf,

            @Doc("The folder of Slurm's commands, if it is not found.")
            Optional<HostPath> binDir) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        Map<String, Node> defined =
                HostFiles.of(host, slurm).meaningOf(slurm.requireConf()).nodes();
        Map<String, Optional<String>> whyDown = new LinkedHashMap<>();
        // The controller does not show a FUTURE node, nor in some versions a CLOUD node that is off.
        defined.forEach((name, node) -> whyDown.put(
                name,
                Optional.ofNullable(node.settings().get("state"))
                        .filter(state -> STARTS_OUT_OF_SERVICE.stream().anyMatch(state::equalsIgnoreCase))
                        .map(state -> "slurm.conf has it as " + state)));
        Cluster.on(host, slurm).live().nodes().forEach((name, node) -> whyDown.put(name, whyDown(node)));
        return Outcome.of(compare(args, whyDown));
    }

    static Optional<String> whyDown(LiveNode node) {
        return node.isPoweredOff() || !Collections.disjoint(node.state(), OUT_OF_SERVICE)
                ? Optional.of("Slurm has it as " + String.join("+", node.state())
                        + (node.reason().isEmpty() ? "" : " (" + node.reason() + ")"))
                : Optional.empty();
    }

    /** {@code whyDown} has every node. */
    static Result compare(Args args, Map<String, Optional<String>> whyDown) {
        Map<String, String> down = new LinkedHashMap<>();
        Set<String> strangers = new TreeSet<>(whyDown.keySet());
        strangers.removeIf(node -> whyDown.getOrDefault(node, Optional.empty()).isPresent());
        args.seen().orElse(List.of()).forEach(strangers::remove);
        for (String host : args.listed()) {
            nodeOf(host, whyDown.keySet()).ifPresent(node -> {
                strangers.remove(node);
                whyDown.getOrDefault(node, Optional.empty()).ifPresent(why -> down.put(host, why));
            });
        }
        // A host that could not be asked for its name in Slurm may be any of them.
        long nameless = args.unseen().orElse(List.of()).stream()
                .filter(host -> nodeOf(host, whyDown.keySet()).isEmpty())
                .count();
        return Result.OK.with("down", down).with("strangers", nameless > 0 ? List.of() : List.copyOf(strangers));
    }

    private static Optional<String> nodeOf(String host, Set<String> nodes) {
        return Stream.of(host, host.replaceFirst("\\..*", ""))
                .filter(nodes::contains)
                .findFirst();
    }
}
