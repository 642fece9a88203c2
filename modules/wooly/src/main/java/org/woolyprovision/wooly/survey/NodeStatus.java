package org.woolyprovision.wooly.survey;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.journal.RecordedRun;
import org.woolyprovision.engine.journal.RunHeader;
import org.woolyprovision.engine.visit.Visit;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.why.NodeLoad;
import org.woolyprovision.slurm.why.Snapshot;
import org.woolyprovision.wooly.gpu.Gpus;

/**
 * One line of {@code status}: nodes that are alike in all but their names.
 *
 * @param gpus as the hardware has them, or else as Slurm does
 * @param pool MiB on each node, as is {@code poolUsed}; 0 for none
 * @param server empty if the nodes were not visited
 * @param problem why a visit failed, or what is wrong with the GPUs
 */
public record NodeStatus(
        List<String> nodes,
        String state,
        String reason,
        String gpus,
        String driver,
        long pool,
        long poolUsed,
        Optional<GpuMachine.Server> server,
        String version,
        Optional<RunHeader> lastApply,
        String problem) {

    /** @param missed the hosts that could not be asked, less those that Slurm has given up on too */
    public record Table(List<NodeStatus> rows, Map<String, Visit.Miss> missed) {}

    private record Seen(String node, GpuMachine machine, Optional<RunHeader> lastApply) {}

    /** With {@code everyNode}, also those of Slurm's that the tour does not lead to. */
    public static Table of(Tour tour, boolean everyNode) {
        Snapshot live = tour.askController((host, slurm) -> host.read(Snapshot.of(slurm)));
        Visit.Answers<Optional<Seen>> answers = tour.visit().ask(tour.hosts(), host -> {
            Setup setup = tour.setup(host.name());
            return setup.slurmOn(host)
                    .nodeName()
                    .map(node -> new Seen(
                            node,
                            GpuMachine.on(host, setup),
                            tour.visit().lastApply(host.name()).map(RecordedRun::header)));
        });
        Map<String, Seen> seen = new HashMap<>();
        answers.found().values().forEach(found -> found.ifPresent(node -> seen.put(node.node(), node)));
        Map<String, String> problems = new HashMap<>();
        Map<String, Visit.Miss> missed = new LinkedHashMap<>(answers.missed());
        missed.forEach((host, miss) -> tour.nodeOf(host, live)
                .ifPresent(node -> problems.put(node.name(), miss.unreachable() ? "unreachable" : "not readable")));
        missed.entrySet().removeIf(miss -> miss.getValue().unreachable() && tour.isKnownToBeDown(miss.getKey(), live));

        String pool = tour.setup(tour.controller()).pool();
        Map<NodeStatus, List<String>> alike = new LinkedHashMap<>();
        for (NodeLoad node : Hostlist.sorted(live.nodes().values(), NodeLoad::name)) {
            if (everyNode || seen.containsKey(node.name()) || problems.containsKey(node.name())) {
                alike.computeIfAbsent(
                                of(
                                        node,
                                        pool,
                                        Optional.ofNullable(seen.get(node.name())),
                                        problems.getOrDefault(node.name(), "")),
                                row -> new ArrayList<>())
                        .add(node.name());
            }
        }
        return new Table(
                alike.entrySet().stream()
                        .map(row -> row.getKey().on(row.getValue()))
                        .toList(),
                missed);
    }

    private static NodeStatus of(NodeLoad node, String pool, Optional<Seen> seen, String problem) {
        Optional<GpuMachine> machine = seen.map(Seen::machine);
        Optional<Gpus> gpus = machine.map(GpuMachine::gpus);
        boolean expectsGpus = node.total("gpu") + node.total(pool) > 0;
        return new NodeStatus(
                List.of(),
                node.stateText(),
                node.reason(),
                gpus.map(Gpus::describe)
                        .filter(cards -> !cards.isEmpty())
                        .orElse(node.total("gpu") == 0 ? "" : node.total("gpu") + " in Slurm"),
                gpus.map(Gpus::driver).orElse(""),
                node.total(pool),
                node.used(pool),
                machine.map(GpuMachine::server),
                machine.map(GpuMachine::version).orElse(""),
                seen.flatMap(Seen::lastApply),
                gpus.filter(found -> expectsGpus)
                        .flatMap(Gpus::problem)
                        .map(text -> text.lines().findFirst().orElse(""))
                        .orElse(problem));
    }

    private NodeStatus on(List<String> names) {
        return new NodeStatus(names, state, reason, gpus, driver, pool, poolUsed, server, version, lastApply, problem);
    }
}
