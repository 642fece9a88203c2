package org.woolyprovision.wooly.pool;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.cluster.Cluster;
import org.woolyprovision.slurm.cluster.ClusterNode;
import org.woolyprovision.slurm.cluster.LiveNode;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.doctor.SharingRules;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.wooly.classic.ClassicPlan;

@Named("wooly_slurm_plan")
@Doc(
        "On the controller: works out what Slurm's files should say. Registers `gres_types`, `pools`, `replaced`, `gpus`, `devices`, `shards`, `partitions`, `nodes`, `drained`, `not_live`, `unproven` and `reload`.")
public final class WoolySlurmPlan implements TaskModule<WoolySlurmPlan.Args> {
    private static final String WOOLY = "wooly_nodes";

    /** A node that passed its checks. It joins the pool once it is {@code serving}. */
    public record Member(String name, long poolMib, int gpuCount, ClassicGpus classicGpus, boolean serving) {}

    public record Args(
            @Doc("The Wooly nodes of this run. Any other node keeps what it has.")
            List<Member> members,

            @Doc("The nodes of this run whose GPUs Slurm hands out itself.")
            List<ClassicPlan.Member> classic,

            @Doc("The nodes of this run that lose their pools. `wooly_slurm_undo` has their edits.")
            List<String> leaving,

            @Doc("Which of `wooly_nodes`, `gpu_nodes` and `shard_nodes` the run sets up.")
            List<String> groups,

            @Doc("The task prolog that `slurm.conf` is to name, if any.")
            Optional<HostPath> prolog,

            @Doc("The pool's GRES name.") String gres,

            @Doc("What the GPU count is added to, to make a feature.")
            String featurePrefix,

            @Doc("What the partitions should get.") PartitionWishes partitions,

            @Doc(SlurmHost.CONF_DOC) Optional<HostPath> conf,

            @Doc(SlurmHost.BIN_DIR_DOC) Optional<HostPath> binDir,

            @Doc("If false, only the files are read, and only the edits are of use.") @Default("true")
            boolean askController) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        SlurmConf conf = HostFiles.of(host, slurm).meaningOf(slurm.requireConf());
        Result result = decide(args, Cluster.lately(host, slurm, args.askController()), conf);
        boolean changes = Objects.equals(result.values().get("reload"), true);
        Set<String> nodes = Stream.concat(
                        args.members().stream().map(Member::name),
                        args.classic().stream().map(ClassicPlan.Member::name))
                .collect(Collectors.toSet());
        return Outcome.of(result.warning(changes ? HyperPod.warnings(host, conf) : List.of())
                .warning(SharingRules.beyondPlans(HostFiles.of(host, slurm).slurmConf(slurm.requireConf()), nodes)));
    }

    static Result decide(Args args, Cluster cluster, SlurmConf conf) {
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
            Optional<Pool> kept = Pool.kept(node, args.gres(), args.featurePrefix())
                    .filter(pool ->
                            args.groups().contains(WOOLY) && !args.leaving().contains(node.name()));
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
        Set<String> replacing = Set.copyOf(replacing(pools));
        boolean hasClassic = !args.classic().isEmpty()
                || !args.leaving().isEmpty()
                || args.groups().stream().anyMatch(group -> !group.equals(WOOLY));
        ClassicPlan classic =
                ClassicPlan.of(cluster, conf, args.classic(), name -> hasClassic && !replacing.contains(name));
        PartitionPlan partitions = partitions(args, conf, pools, joined, classic);
        List<String> going = args.leaving().stream()
                .filter(name -> Optional.ofNullable(cluster.nodes().get(name))
                        .filter(node -> node.gres().containsKey(args.gres())
                                || node.live()
                                        .filter(now -> now.gres().containsKey(args.gres()))
                                        .isPresent())
                        .isPresent())
                .toList();
        return Result.OK
                .with("gres_types", both(classic.gresTypes(), pools.isEmpty() ? List.of() : List.of(args.gres())))
                .with(
                        "pools",
                        pools.entrySet().stream()
                                .map(pool -> values(pool.getKey(), pool.getValue()))
                                .toList())
                .with("replaced", replaced(replacing))
                .with("gpus", classic.nodeEdits())
                .with("devices", classic.deviceEdits())
                .with("shards", classic.shardEdits())
                .with("partitions", partitions.edits())
                .with(
                        "nodes",
                        both(
                                both(joined, going),
                                args.classic().stream()
                                        .map(ClassicPlan.Member::name)
                                        .toList()))
                .with("not_live", both(notLive, classic.notLive()))
                .with("drained", drained(cluster, Set.copyOf(classic.invalid())))
                .with(
                        "reload",
                        (!live && !pools.isEmpty()) || !classic.changing().isEmpty() || !going.isEmpty())
                .with("unproven", both(classic.changing(), partitions.opened(List.of("gpu_nodes", "shard_nodes"))))
                .warning(partitions.openings())
                .warning(new SharingWarnings(cluster, partitions).all());
    }

    private static PartitionPlan partitions(
            Args args, SlurmConf conf, Map<Pool, List<String>> pools, List<String> joined, ClassicPlan classic) {
        Map<String, List<String>> members = new LinkedHashMap<>();
        args.groups().forEach(group -> members.put(group, new ArrayList<>(group.equals(WOOLY) ? joined : List.of())));
        Set<String> known = new HashSet<>(classic.inFiles().keySet());
        pools.values().forEach(known::addAll);
        for (ClassicPlan.Member member : classic.members()) {
            known.add(member.name());
            member.groups()
                    .forEach(group -> members.computeIfAbsent(group, key -> new ArrayList<>())
                            .add(member.name()));
        }
        return new PartitionPlan(conf, args.partitions(), members, known);
    }

    /** The drains that must stay. That of a node which this run makes valid is Slurm's own, and not an admin's. */
    private static List<String> drained(Cluster cluster, Set<String> mended) {
        return cluster.live().nodes().values().stream()
                .filter(node -> node.state().contains("DRAIN") && !mended.contains(node.name()))
                .map(LiveNode::name)
                .toList();
    }

    private static List<String> both(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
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

    private static List<String> replacing(Map<Pool, List<String>> pools) {
        return pools.entrySet().stream()
                .filter(pool -> pool.getKey().replacesClassic())
                .flatMap(pool -> pool.getValue().stream())
                .toList();
    }

    private static List<Map<String, String>> replaced(Set<String> nodes) {
        return nodes.isEmpty()
                ? List.of()
                : ClassicGpus.NAMES.stream()
                        .map(name -> Map.of("name", name, "nodes", Hostlist.compress(nodes)))
                        .toList();
    }
}
