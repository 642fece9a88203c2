package org.woolyprovision.wooly.pool;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.cluster.Cluster;
import org.woolyprovision.slurm.cluster.ClusterNode;
import org.woolyprovision.slurm.cluster.ClusterPartition;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;

@Named("wooly_slurm_plan")
@Doc(
        "On the controller: works out what Slurm's files should say. Registers `pools`, `replaced`, `partitions`, `nodes`, `drained`, `not_live` and `reload`.")
public final class WoolySlurmPlan implements TaskModule<WoolySlurmPlan.Args> {

    /** A node that passed its checks. It joins the pool once it is {@code serving}. */
    public record Member(String name, long poolMib, int gpuCount, ClassicGpus classicGpus, boolean serving) {}

    public record Args(
            @Doc("The Wooly nodes of this run. Any other node keeps what it has.")
            List<Member> members,

            @Doc("The task prolog that `slurm.conf` is to name, if any.")
            Optional<HostPath> prolog,

            @Doc("The pool's GRES name.") String gres,

            @Doc("What the GPU count is added to, to make a feature.")
            String featurePrefix,

            @Doc("The `DefMemPerCPU` that the pool's partitions will get.")
            Optional<Long> defaultMemPerCpu,

            @Doc("The path of `slurm.conf`, if it is not found.")
            Optional<HostPath> conf,

            @Doc("The folder of Slurm's commands, if it is not found.")
            Optional<HostPath> binDir) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        return Outcome.of(decide(args, Cluster.on(host, SlurmHost.on(host, args.conf(), args.binDir()))));
    }

    static Result decide(Args args, Cluster cluster) {
        Map<String, Member> members = args.members().stream()
                .collect(Collectors.toMap(Member::name, member -> member, (first, second) -> first));
        Map<Pool, List<String>> pools = new LinkedHashMap<>();
        List<String> joined = new ArrayList<>();
        List<String> notLive = new ArrayList<>();
        boolean live = cluster.live().gresTypes().contains(args.gres())
                && names(cluster.live().taskProlog(), args);
        boolean missesSettings =
                !live && cluster.gresTypes().contains(args.gres()) && names(cluster.taskProlog(), args);
        for (ClusterNode node : cluster.nodes().values()) {
            Optional<Pool> kept = Pool.kept(node, args.gres(), args.featurePrefix());
            Optional<Pool> wanted = Optional.ofNullable(members.get(node.name()))
                    .filter(member -> member.serving() || kept.isPresent())
                    .map(member -> Pool.wanted(member, node, args.featurePrefix()));
            if (wanted.isPresent()) {
                joined.add(node.name());
                live &= wanted.get().isLive(node, args.gres());
            }
            wanted.or(() -> kept)
                    .filter(pool -> missesSettings || pool.isMissed(node, kept, args.gres()))
                    .ifPresent(pool -> notLive.add(node.name()));
            wanted.or(() -> kept)
                    .ifPresent(pool -> pools.computeIfAbsent(pool, key -> new ArrayList<>())
                            .add(node.name()));
        }
        Set<String> pooled = pools.values().stream().flatMap(List::stream).collect(Collectors.toSet());
        List<ClusterPartition> partitions = cluster.partitions().values().stream()
                .filter(partition -> !Collections.disjoint(pooled, partition.nodes()))
                .toList();
        Result result = Result.OK
                .with(
                        "pools",
                        pools.entrySet().stream()
                                .map(pool -> values(pool.getKey(), pool.getValue()))
                                .toList())
                .with("replaced", replaced(pools))
                .with(
                        "partitions",
                        partitions.stream().map(ClusterPartition::name).toList())
                .with("nodes", joined)
                .with("not_live", notLive)
                .with(
                        "drained",
                        cluster.live().nodes().values().stream()
                                .filter(node -> node.state().contains("DRAIN"))
                                .map(node -> node.name())
                                .toList())
                .with("reload", !live && !pools.isEmpty());
        return pools.isEmpty()
                ? result
                : result.warning(SharingWarnings.of(
                        cluster, partitions, args.defaultMemPerCpu().isPresent()));
    }

    private static boolean names(String taskProlog, Args args) {
        return args.prolog().map(path -> path.text().equals(taskProlog)).orElse(true);
    }

    private static Map<String, Object> values(Pool pool, List<String> nodes) {
        return Map.of(
                "nodes", Hostlist.compress(nodes),
                "mib", pool.mib(),
                "features", pool.features(),
                "remove_features", pool.staleFeatures(),
                "remove_gres", pool.replacesClassic() ? ClassicGpus.NAMES : List.of());
    }

    private static List<Map<String, String>> replaced(Map<Pool, List<String>> pools) {
        List<String> nodes = pools.entrySet().stream()
                .filter(pool -> pool.getKey().replacesClassic())
                .flatMap(pool -> pool.getValue().stream())
                .toList();
        return nodes.isEmpty()
                ? List.of()
                : ClassicGpus.NAMES.stream()
                        .map(name -> Map.of("name", name, "nodes", Hostlist.compress(nodes)))
                        .toList();
    }
}
