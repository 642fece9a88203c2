package org.woolyprovision.wooly.guide;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.cluster.ClusterNode;
import org.woolyprovision.slurm.config.DefaultMemory;
import org.woolyprovision.slurm.config.Partition;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.syntax.Key;

@Named("wooly_guide")
@Doc(
        "On the controller: reads what the users' guide says from Slurm's files. Registers `cluster`, `partitions`, `confines`, `open_nodes` and `classic_nodes`.")
public final class WoolyGuide implements TaskModule<WoolyGuide.Args> {

    private static final long EXAMPLE_MIB = 40_000;
    private static final long EXAMPLE_MEMORY = 16_000;

    public record Args(
            @Doc("The pool's GRES name.") String gres,

            @Doc("What the GPU count is added to, to make a feature.")
            String featurePrefix,

            @Doc("The partition to name first.") Optional<String> partition,

            @Doc(SlurmHost.CONF_DOC) Optional<HostPath> conf,

            @Doc(SlurmHost.BIN_DIR_DOC) Optional<HostPath> binDir) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        return Outcome.of(describe(
                args,
                HostFiles.of(host, slurm).meaningOf(slurm.requireConf()),
                host.content(HostFiles.beside(slurm.requireConf(), "cgroup.conf"))
                        .map(Content::text)
                        .orElse("")));
    }

    static Result describe(Args args, SlurmConf conf, String cgroup) {
        List<ClusterNode> pooled = conf.nodes().values().stream()
                .map(node -> ClusterNode.of(node, List.of(), Optional.empty()))
                .filter(node -> node.gres().containsKey(args.gres()))
                .toList();
        List<Map<String, Object>> partitions = conf.partitions().values().stream()
                .filter(partition ->
                        partition.value("Hidden").filter(Key::isYes).isEmpty())
                .sorted(Comparator.comparing(
                                (Partition partition) -> !args.partition().equals(Optional.of(partition.name())))
                        .thenComparing(partition -> !isDefault(partition)))
                .flatMap(partition -> Stream.of(pooled.stream()
                                .filter(node -> partition.nodes().contains(node.name()))
                                .toList())
                        .filter(nodes -> !nodes.isEmpty())
                        .map(nodes -> values(partition, nodes, conf, args)))
                .toList();
        Function<Boolean, String> withGpu = has -> Hostlist.compress(pooled.stream()
                .filter(node -> node.gres().containsKey("gpu") == has)
                .map(ClusterNode::name)
                .toList());
        return Result.OK
                .with("cluster", conf.value("ClusterName").orElse("this cluster"))
                .with("partitions", partitions)
                .with(
                        "confines",
                        conf.items("TaskPlugin").stream().anyMatch(plugin -> plugin.endsWith("cgroup"))
                                && Key.isYes(setting(cgroup, "ConstrainDevices"))
                                && !setting(cgroup, "CgroupPlugin").equals("disabled"))
                .with("open_nodes", withGpu.apply(false))
                .with("classic_nodes", withGpu.apply(true));
    }

    private static Map<String, Object> values(Partition partition, List<ClusterNode> nodes, SlurmConf conf, Args args) {
        Map<List<Long>, List<String>> alike = new LinkedHashMap<>();
        nodes.forEach(node -> alike.computeIfAbsent(
                        List.of(
                                node.gres().getOrDefault(args.gres(), 0L),
                                node.features().stream()
                                        .filter(feature -> feature.startsWith(args.featurePrefix()))
                                        .count()),
                        key -> new ArrayList<>())
                .add(node.name()));
        return Map.of(
                "name", partition.name(),
                "default", isDefault(partition),
                "max_time",
                        partition
                                .value("MaxTime")
                                .filter(time -> !time.matches("(?i)INFINITE|UNLIMITED"))
                                .map(time -> time.matches("\\d+") ? time + " minutes" : time)
                                .orElse("none"),
                "exclusive", partition.value("OverSubscribe").orElse("").equalsIgnoreCase("EXCLUSIVE"),
                "has_default_memory", DefaultMemory.leavesRoom(conf, partition.name()),
                "example_mib", example(EXAMPLE_MIB, alike.keySet().stream().mapToLong(pool -> pool.get(0))),
                "example_memory", example(EXAMPLE_MEMORY, nodes.stream().mapToLong(ClusterNode::realMemory)),
                "pools",
                        alike.entrySet().stream()
                                .map(pool -> Map.of(
                                        "nodes",
                                        Hostlist.compress(pool.getValue()),
                                        "mib",
                                        pool.getKey().get(0),
                                        "gpus",
                                        pool.getKey().get(1)))
                                .toList());
    }

    /** Two such jobs fit on every node. */
    private static long example(long usual, LongStream sizes) {
        return Math.max(1, Math.min(usual, sizes.min().orElse(0) / 2));
    }

    private static boolean isDefault(Partition partition) {
        return partition.value("Default").filter(Key::isYes).isPresent();
    }

    private static String setting(String text, String key) {
        return Pattern.compile("(?im)^\\s*" + key + "\\s*=\\s*\"?([\\w/]+)")
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .reduce((earlier, later) -> later)
                .orElse("");
    }
}
