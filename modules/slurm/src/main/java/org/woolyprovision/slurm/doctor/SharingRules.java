package org.woolyprovision.slurm.doctor;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.slurm.cluster.ClusterNode;
import org.woolyprovision.slurm.config.DefaultMemory;
import org.woolyprovision.slurm.config.Definition;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.GresCount;
import org.woolyprovision.slurm.config.Node;
import org.woolyprovision.slurm.config.Partition;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.edit.PartitionEdit;
import org.woolyprovision.slurm.edit.SettingsEdit;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.syntax.Key;

/** Settings under which jobs that fit a node's GPUs still run one after the other. */
public final class SharingRules {
    private static final String ALONE =
            "Jobs run one at a time on a node, while its other GPUs, shards or pool stay idle.";

    /** The nodes whose GPUs are to be shared, and the files that say how. */
    public record Scope(FileTree tree, SlurmConf conf, Set<String> nodes) {

        /** The nodes with more than one GPU, or with a part of one to give. */
        public static Scope of(SlurmFiles files, String pool) {
            return new Scope(
                    files.main().tree(),
                    files.conf(),
                    files.conf().nodes().values().stream()
                            .filter(node -> Gres.totals(node.gres()).entrySet().stream()
                                    .anyMatch(gres -> (Gres.ON_GPUS.contains(gres.getKey())
                                                    || gres.getKey().equals(pool))
                                            && gres.getValue() > 1))
                            .map(Node::name)
                            .collect(Collectors.toSet()));
        }

        private Stream<Partition> partitions() {
            return conf.partitions().values().stream()
                    .filter(partition -> !Collections.disjoint(partition.nodes(), nodes));
        }

        private Stream<ClusterNode> nodesOf(Partition partition) {
            return partition.nodes().stream()
                    .flatMap(name -> Stream.ofNullable(conf.nodes().get(name)))
                    .map(node -> ClusterNode.of(node, List.of(), Optional.empty()));
        }

        private Stream<ClusterNode> sharedIn(Partition partition) {
            return nodesOf(partition).filter(node -> nodes.contains(node.name()));
        }

        private Optional<Long> number(Partition partition, String key) {
            return partition
                    .value(key)
                    .or(() -> conf.value(key))
                    .flatMap(GresCount::find)
                    .map(GresCount::value);
        }

        private Observation observe(
                Partition partition, String summary, String fix, Map<String, String> set, List<String> unset) {
            List<Fix.Patch> patches = set.isEmpty() && unset.isEmpty()
                    ? List.of()
                    : MendedTree.patches(
                            tree, Set.of(), files -> new PartitionEdit(partition.name(), set, unset).applyTo(files));
            return Observation.of(
                            "partition " + partition.name() + " " + summary,
                            Fix.of(fix).with(patches))
                    .at(Optional.ofNullable(conf.partitionLines().get(partition.name()))
                            .map(Definition::statement))
                    .on(partition.nodes().stream().filter(nodes::contains).toList());
        }

        private boolean isLinear() {
            return conf.selectType(tree.source()::version)
                    .filter(type -> type.endsWith("linear"))
                    .isPresent();
        }
    }

    public static final Rule<Scope> LINEAR = Rule.warning(
            "select-linear",
            "select/linear, which is the default up to 23.02.",
            ALONE + " srun can refuse --gres.",
            scope -> Stream.of(scope)
                    .filter(same -> scope.isLinear() && !scope.nodes().isEmpty())
                    .map(same -> Observation.of(
                                    "SelectType is select/linear, which gives each job whole nodes",
                                    toConsTres(scope.tree(), scope.conf()))
                            .at(scope.conf().line("SelectType"))
                            .on(scope.nodes())));

    public static final Rule<Scope> EXCLUSIVE = Rule.warning(
            "partition-exclusive",
            "OverSubscribe=EXCLUSIVE on a partition with GPUs.",
            ALONE,
            scope -> scope.partitions()
                    .filter(SharingRules::isExclusive)
                    .map(partition -> scope.observe(
                            partition,
                            "has OverSubscribe=EXCLUSIVE, which gives each job whole nodes",
                            "Set it to NO. Jobs that have started keep their whole node.",
                            Map.of("OverSubscribe", "NO"),
                            List.of())));

    public static final Rule<Scope> NO_DEFAULT_MEMORY = Rule.warning(
            "no-default-memory",
            "A partition with GPUs and no default memory. DefMemPerGPU does not cover shards or the pool.",
            "A job without --mem asks for its node's whole RAM, and stays pending on Resources while GPUs, shards or the pool are free.",
            scope -> scope.partitions()
                    .filter(partition -> !scope.isLinear()
                            && DefaultMemory.counts(scope.conf().items("SelectTypeParameters")))
                    .filter(partition -> !DefaultMemory.isSet(
                            scope.conf(),
                            partition.name(),
                            scope.sharedIn(partition)
                                    .allMatch(node -> node.gres().keySet().equals(Set.of("gpu")))))
                    .map(partition -> withShare(scope, partition, "has no default memory for its jobs")));

    static final Rule<Scope> LARGE_DEFAULT_MEMORY = Rule.warning(
            "default-memory-too-large",
            "A default memory of more than half a GPU node's RAM.",
            "Two jobs without --mem never share a node.",
            scope -> scope.partitions()
                    .filter(partition -> DefaultMemory.counts(scope.conf().items("SelectTypeParameters")))
                    .flatMap(partition -> Stream.of(
                                    partition::value, (Function<String, Optional<String>>) scope.conf()::value)
                            .flatMap(level ->
                                    level.apply("DefMemPerNode").or(() -> level.apply("DefMemPerCPU")).stream())
                            .limit(1)
                            .flatMap(size -> GresCount.find(size).stream())
                            .filter(size -> scope.sharedIn(partition)
                                    .anyMatch(node -> node.realMemory() > 1 && size.value() > node.realMemory() / 2))
                            .map(size -> withShare(
                                    scope,
                                    partition,
                                    "gives a job without --mem " + size + " MiB, more than half a node's RAM"))));

    static final Rule<Scope> CPUS_PER_GPU = Rule.warning(
            "default-cpus-too-many",
            "A DefCpuPerGPU that uses up the CPUs before the GPUs.",
            "Jobs stay pending on Resources while GPUs are free.",
            scope -> scope.partitions()
                    .flatMap(partition -> scope.number(partition, "DefCpuPerGPU").stream()
                            .flatMap(cpus -> scope
                                    .sharedIn(partition)
                                    .filter(node -> node.cpus() > 1
                                            && cpus * node.gres().getOrDefault("gpu", 0L) > node.cpus())
                                    .map(node -> Math.max(
                                            1, node.cpus() / node.gres().getOrDefault("gpu", 1L)))
                                    .min(Long::compare)
                                    .stream()
                                    .map(most -> scope.observe(
                                            partition,
                                            "gives each GPU " + cpus + " CPUs, and a node has " + most + " for each",
                                            "Lower DefCpuPerGPU.",
                                            Map.of("DefCpuPerGPU", most.toString()),
                                            List.of())))));

    static final Rule<Scope> ONE_USER = Rule.warning(
            "partition-exclusive-user",
            "ExclusiveUser=YES on a partition with GPUs.",
            "Only the jobs of one user at a time share a node.",
            scope -> scope.partitions()
                    .filter(partition ->
                            partition.value("ExclusiveUser").filter(Key::isYes).isPresent())
                    .map(partition -> scope.observe(
                            partition,
                            "has ExclusiveUser=YES, so two users never share a node",
                            "Set it to NO.",
                            Map.of("ExclusiveUser", "NO"),
                            List.of())));

    static final Rule<Scope> SOCKETS = Rule.warning(
            "whole-sockets",
            "CR_Socket in SelectTypeParameters.",
            "A node runs no more jobs than it has sockets.",
            scope -> scope.conf().items("SelectTypeParameters").stream()
                    .filter(item ->
                            item.matches("(?i)CR_Socket.*") && !scope.nodes().isEmpty())
                    .map(item -> Observation.of(
                                    item + " gives each job whole sockets",
                                    Fix.of("Use " + item.replaceFirst("(?i)Socket", "Core")
                                            + ", at a time when no job runs."))
                            .at(scope.conf().line("SelectTypeParameters"))
                            .on(scope.nodes())));

    private static final List<Rule<Scope>> BEYOND_PLANS =
            List.of(LARGE_DEFAULT_MEMORY, CPUS_PER_GPU, ONE_USER, SOCKETS);

    static final List<Rule<Scope>> ALL = Stream.concat(
                    Stream.of(LINEAR, EXCLUSIVE, NO_DEFAULT_MEMORY), BEYOND_PLANS.stream())
            .toList();

    private SharingRules() {}

    /** The findings for these nodes that no variable of the bundled playbook mends, as warnings. */
    public static List<String> beyondPlans(FileTree tree, Set<String> nodes) {
        Scope scope = new Scope(tree, SlurmConf.of(tree), nodes);
        return BEYOND_PLANS.stream()
                .flatMap(rule -> rule.examine(scope).stream()
                        .map(found -> found.summary()
                                + found.place().map(place -> " (" + place + ")").orElse("") + ". " + found.effect()
                                + "\n" + found.fix().text() + rule.tag()))
                .toList();
    }

    static Fix toConsTres(SlurmFiles files) {
        return toConsTres(files.main().tree(), files.conf());
    }

    private static Fix toConsTres(FileTree tree, SlurmConf conf) {
        Map<String, String> settings = new TreeMap<>(Map.of("SelectType", "select/cons_tres"));
        if (conf.items("SelectTypeParameters").stream()
                .noneMatch(item -> item.matches("(?i)CR_(CPU|Core|Socket)(_Memory)?"))) {
            settings.put("SelectTypeParameters", "CR_Core_Memory");
        }
        return Fix.of(
                        "Use select/cons_tres. Restart all daemons at a time when no job runs: Slurm can lose its jobs over this change.")
                .with(MendedTree.patches(
                        tree, Set.of(), new SettingsEdit(settings, List.of(), Map.of(), Map.of())::applyTo));
    }

    private static boolean isExclusive(Partition partition) {
        return partition
                .value("OverSubscribe")
                .filter("EXCLUSIVE"::equalsIgnoreCase)
                .isPresent();
    }

    private static Observation withShare(Scope scope, Partition partition, String summary) {
        long share = scope.nodesOf(partition)
                .mapToLong(node -> node.realMemory() / Math.max(1, node.cpus()))
                .min()
                .orElse(0);
        return share <= 1
                ? scope.observe(
                        partition,
                        summary,
                        "Give its nodes their RealMemory, and it a DefMemPerCPU.",
                        Map.of(),
                        List.of())
                : scope.observe(
                        partition,
                        summary,
                        "Give it a DefMemPerCPU; " + share
                                + " MiB fits all its nodes. Jobs that need more must then say so.",
                        Map.of("DefMemPerCPU", Long.toString(share)),
                        partition.value("DefMemPerNode").isPresent() ? List.of("DefMemPerNode") : List.of());
    }
}
