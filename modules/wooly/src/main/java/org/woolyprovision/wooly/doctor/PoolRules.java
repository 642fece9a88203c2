package org.woolyprovision.wooly.doctor;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.woolyprovision.slurm.cluster.ClusterNode;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.Node;
import org.woolyprovision.slurm.doctor.Fix;
import org.woolyprovision.slurm.doctor.Rule;
import org.woolyprovision.slurm.edit.GresListEdit;
import org.woolyprovision.slurm.edit.NodeEdit;
import org.woolyprovision.wooly.gpu.Gpu;
import org.woolyprovision.wooly.pool.ClassicGpus;

/** The pool as Slurm's files have it. */
final class PoolRules {
    private record Sizes(long pool, long most) {}

    static final Rule<WholeCluster> OVERLAP = Rule.warning(
            "pool-overlaps-gpus",
            "A node that offers its GPUs both as the pool and as gpu.",
            "A job with a whole GPU and Wooly jobs can land on one card, and run out of memory.",
            cluster -> some(cluster.pooled().stream()
                            .filter(node -> ClassicGpus.anyIn(Gres.totals(node.gres())))
                            .filter(node -> cluster.nodes().stream()
                                    .noneMatch(seen -> seen.seen().name().equals(node.name()) && seen.isSplit())))
                    .map(
                            nodes -> cluster.observe(
                                    nodes,
                                    "the node has both " + cluster.setup().pool() + " and gpu",
                                    Fix.of(
                                            "Set wooly_classic_gpus to replace and apply, unless the two have cards of their own."))));

    static final Rule<WholeCluster> NO_PROLOG = Rule.warning(
            "pool-without-prolog",
            "A pool, and no TaskProlog to give jobs their variables.",
            "A job holds part of the pool and runs on the bare GPU, unless a module or a SPANK plugin sets the variables.",
            cluster -> some(cluster.pooled().stream()
                            .filter(node ->
                                    cluster.slurm().conf().value("TaskProlog").isEmpty()
                                            && cluster.setup()
                                                    .text("wooly_injection")
                                                    .equals("task_prolog")))
                    .map(
                            nodes -> cluster.observe(
                                    nodes,
                                    "the node has a pool, and slurm.conf has no TaskProlog",
                                    Fix.of(
                                            "Apply. It puts the prolog on every compute node before it names it, since a node without the file fails every job."))));

    static final Rule<WholeCluster> TOO_LARGE = Rule.warning(
            "pool-too-large",
            "A pool that is larger than the cards' memory, less the server's reserve.",
            "Slurm starts more jobs than fit, and they run out of GPU memory.",
            cluster -> cluster.alike(node -> node.pooledVram()
                            .filter(vram -> !countsMig(node))
                            .map(vram ->
                                    new Sizes(node.pool(), vram - node.setup().number("wooly_reserve_mib")))
                            .filter(sizes -> sizes.pool() > sizes.most() && sizes.most() > 0))
                    .map(found -> cluster.observe(
                            found.getValue(),
                            "the pool is " + found.getKey().pool() + " MiB, and the cards have "
                                    + found.getKey().most() + " for it",
                            Fix.of("Look for a lost card. Otherwise apply, or lower the pool here and in gres.conf.")
                                    .with(cluster.slurm()
                                            .files()
                                            .counting(
                                                    found.getValue(),
                                                    Map.of(
                                                            cluster.setup().pool(),
                                                            found.getKey().most()))))));

    static final Rule<WholeCluster> UNIFIED = Rule.warning(
            "memory-counted-twice",
            "GPUs that use the system's RAM, such as a GB10, where the pool and RealMemory add up to more than there is.",
            "Jobs that fit by Slurm's count run the node out of memory.",
            cluster -> cluster.alike(node -> node.definition()
                            .filter(found -> node.pool() > 0
                                    && !node.cards().isEmpty()
                                    && node.machine().vram().isEmpty())
                            .map(found -> new Sizes(
                                    node.pool()
                                            + ClusterNode.of(found, List.of(), Optional.empty())
                                                    .realMemory(),
                                    node.machine().ramMib()))
                            .filter(sizes -> sizes.pool() > sizes.most()))
                    .map(
                            found -> cluster.observe(
                                    found.getValue(),
                                    "nvidia-smi does not tell the GPUs' memory; if that is the RAM, the pool and RealMemory count "
                                            + found.getKey().pool() + " MiB of "
                                            + found.getKey().most(),
                                    Fix.of(
                                            "Divide the RAM between RealMemory and wooly_pool_mib, or have users keep --mem small."))));

    static final Rule<WholeCluster> MIG = Rule.error(
            "mig-in-pool",
            "A pool that counts a card with MIG on.",
            "Wooly jobs on that card fail, or get less memory than they asked for.",
            cluster -> cluster.nodes().stream()
                    .flatMap(node -> node.when(
                            countsMig(node),
                            () -> node.observe(
                                    "MIG is on for a card, so its memory cannot be in the pool",
                                    Fix.of("Turn MIG off, or list the other cards in wooly_gpus and apply.")))));

    static final Rule<WholeCluster> FEATURES = Rule.warning(
            "gpu-count-features-wrong",
            "GPU-count features that are not 1 up to the number of a pooled node's cards.",
            "--constraint puts a job on a node with too few GPUs, or passes over one that has enough.",
            cluster -> cluster.alike(PoolRules::wrongFeatures)
                    .map(found -> cluster.observe(
                            found.getValue(),
                            "the node's GPU-count features are not those of its "
                                    + found.getKey().get(0).size() + " pooled cards",
                            Fix.of("Apply, or correct them by hand.")
                                    .with(cluster.slurm()
                                            .files()
                                            .editing(tree -> new NodeEdit(
                                                            found.getValue(),
                                                            new GresListEdit(Map.of(), List.of()),
                                                            found.getKey().get(0),
                                                            found.getKey().get(1),
                                                            false)
                                                    .applyTo(tree))))));

    static final List<Rule<WholeCluster>> ALL = List.of(OVERLAP, NO_PROLOG, TOO_LARGE, UNIFIED, MIG, FEATURES);

    private PoolRules() {}

    private static boolean countsMig(GpuNode node) {
        return node.cards().stream().anyMatch(Gpu::migEnabled)
                && node.pool() > node.pooledVram().orElse(0L);
    }

    private static Stream<Set<String>> some(Stream<Node> nodes) {
        return Stream.of(nodes.map(Node::name).collect(Collectors.toSet())).filter(names -> !names.isEmpty());
    }

    /** Those that it should have, and those that it should not. A site may do without them altogether. */
    private static Optional<List<List<String>>> wrongFeatures(GpuNode node) {
        String prefix = node.setup().text("wooly_feature_prefix");
        List<String> own = node.definition().stream()
                .flatMap(found -> found.features().stream())
                .filter(feature -> feature.matches(Pattern.quote(prefix) + "\\d+"))
                .toList();
        List<String> wanted = IntStream.rangeClosed(
                        1, node.pool() == 0 ? 0 : node.pooledCards().size())
                .mapToObj(count -> prefix + count)
                .toList();
        boolean unknown = node.pool() > 0 && node.pooledCards().isEmpty();
        return own.isEmpty() || unknown || Set.copyOf(own).equals(Set.copyOf(wanted))
                ? Optional.empty()
                : Optional.of(List.of(
                        wanted,
                        own.stream()
                                .filter(feature -> !wanted.contains(feature))
                                .toList()));
    }
}
