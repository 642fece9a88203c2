package org.woolyprovision.wooly.survey;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.visit.Visit;
import org.woolyprovision.slurm.config.DefaultMemory;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.host.Controllers;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.jobs.Rows;
import org.woolyprovision.slurm.layout.SeenFile;
import org.woolyprovision.slurm.layout.Sharing;
import org.woolyprovision.slurm.why.NodeLoad;
import org.woolyprovision.slurm.why.Snapshot;
import org.woolyprovision.wooly.gpu.Gpus;

/**
 * What {@code init} learns of a cluster.
 *
 * @param layout {@code copied}, {@code shared} or {@code configless}
 * @param backups the other controllers, as {@code slurm.conf} names them
 * @param generatedBy the header in which another tool claims {@code slurm.conf}; empty if none does
 */
public record Census(
        String cluster,
        String version,
        String conf,
        String layout,
        List<String> backups,
        String generatedBy,
        String selectType,
        List<Section> partitions,
        List<Member> nodes) {

    public record Section(
            String name, Set<String> nodes, boolean isDefault, boolean isExclusive, boolean hasDefaultMemory) {}

    /**
     * @param host its name in the inventory; empty if there is no way to it
     * @param gpus empty if it was not reached
     * @param problem why it was not, or why its GPUs cannot be read
     * @param gres its counts in Slurm
     */
    public record Member(
            String name,
            Optional<String> host,
            String state,
            Optional<Gpus> gpus,
            String problem,
            Map<String, Long> gres,
            long cpus,
            long memory,
            long ramMib,
            boolean missed) {

        /** By the hardware where that was seen, and otherwise by Slurm's word. */
        public boolean hasGpus(String pool) {
            return gpus.filter(found -> !found.cards().isEmpty()).isPresent()
                    || gres.containsKey(pool)
                    || (gres.containsKey("gpu")
                            && gpus.filter(Gpus::lacksDriver).isEmpty());
        }
    }

    private record Seen(SlurmHost slurm, GpuMachine machine, Optional<Sharing.Sight> conf) {}

    private record Files(SlurmHost slurm, SlurmConf conf, Sharing.Sight seen, Controllers controllers) {}

    /** {@code hosts} has each node's name in the tour's inventory. */
    public static Census take(Tour tour, Snapshot live, Map<String, String> hosts) {
        Files files = tour.askController((host, slurm) -> {
            return new Files(
                    slurm,
                    HostFiles.of(host, slurm).meaningOf(slurm.requireConf()),
                    sight(host, slurm).orElseThrow(),
                    host.read(Controllers.seenFrom(slurm)));
        });
        if (files.slurm().slurmctld().isEmpty()) {
            throw new InputException(
                    tour.controller() + " does not run slurmctld",
                    "give --controller " + files.controllers().inCharge().orElse("HOST")
                            + "; if only a login node can reach it, add --ssh-common-args '-J " + tour.controller()
                            + "'");
        }
        Visit.Answers<Seen> answers = tour.visit().ask(hosts.values(), host -> {
            Setup setup = tour.setup(host.name());
            SlurmHost slurm = setup.slurmOn(host);
            return new Seen(slurm, GpuMachine.on(host, setup), sight(host, slurm));
        });
        String pool = tour.setup(tour.controller()).pool();
        List<Member> members = Hostlist.sorted(live.nodes().values(), NodeLoad::name).stream()
                .map(node -> member(node, Optional.ofNullable(hosts.get(node.name())), answers, pool))
                .toList();
        boolean shared = Sharing.find(Stream.concat(
                                Stream.of(files.seen()),
                                answers.found().values().stream()
                                        .flatMap(seen -> seen.conf().stream())
                                        .filter(sight -> !sight.host().equals(tour.controller())))
                        .toList())
                .stream()
                .anyMatch(group -> group.sights().size() > 1);
        SlurmConf conf = files.conf();
        return new Census(
                conf.value("ClusterName").orElse(""),
                files.slurm().version().map(Object::toString).orElse(""),
                files.slurm().requireConf().text(),
                conf.isConfigless() ? "configless" : shared ? "shared" : "copied",
                files.controllers().own().isEmpty()
                        ? List.of()
                        : files.controllers().names().stream()
                                .filter(name -> !files.controllers().own().equals(Optional.of(name)))
                                .toList(),
                files.seen().file().generatedBy(),
                live.config().get("SelectType"),
                live.partitions().values().stream()
                        .map(partition -> new Section(
                                partition.get("PartitionName"),
                                Rows.names(partition.get("Nodes")),
                                partition.get("Default").equals("YES"),
                                partition.get("OverSubscribe").equals("EXCLUSIVE"),
                                DefaultMemory.leavesRoom(conf, partition.get("PartitionName"))))
                        .toList(),
                members);
    }

    private static Optional<Sharing.Sight> sight(HostView host, SlurmHost slurm) {
        return SeenFile.all(host, slurm).stream().findFirst().map(file -> new Sharing.Sight(host.name(), file));
    }

    private static Member member(NodeLoad node, Optional<String> host, Visit.Answers<Seen> answers, String pool) {
        Optional<Seen> seen = host.map(answers.found()::get);
        Optional<String> other =
                seen.flatMap(found -> found.slurm().nodeName()).filter(name -> !name.equals(node.name()));
        Optional<GpuMachine> machine = seen.filter(found -> other.isEmpty()).map(Seen::machine);
        Optional<Visit.Miss> miss = host.map(answers.missed()::get);
        boolean expectsGpus = node.total("gpu") + node.total(pool) > 0;
        String problem = other.map(name -> "its address leads to the node " + name)
                .or(() -> miss.map(Visit.Miss::reason))
                .or(() -> machine.map(GpuMachine::gpus)
                        .filter(gpus -> expectsGpus || !gpus.lacksDriver())
                        .flatMap(Gpus::problem))
                .orElse(
                        host.isPresent()
                                ? ""
                                : node.isOff()
                                        ? "it is powered off"
                                        : "Slurm has no address for it that leads to another machine");
        return new Member(
                node.name(),
                host.filter(name -> other.isEmpty()),
                node.stateText(),
                machine.map(GpuMachine::gpus),
                problem,
                Gres.totals(node.gres()),
                node.cpus(),
                node.memory(),
                machine.map(GpuMachine::ramMib).orElse(0L),
                miss.isPresent());
    }
}
