package org.woolyprovision.wooly.classic;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.slurm.cluster.Cluster;
import org.woolyprovision.slurm.cluster.ClusterNode;
import org.woolyprovision.slurm.cluster.LiveNode;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.NodeLine;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.hostlist.Hostlist;

/**
 * The offers of this run's nodes, as edits of Slurm's files.
 *
 * @param inFiles the items of {@code gpu} and {@code shard} that the controller's file gives each node
 */
public record ClassicPlan(Cluster cluster, List<Member> members, Map<String, Map<String, Long>> inFiles) {

    /**
     * A node that passed its checks.
     *
     * @param groups which of {@code gpu_nodes} and {@code shard_nodes} the run sets it up for
     * @param cached whether its {@code gres.conf} is only a cache of the controller's, which may say something else by now
     */
    public record Member(String name, List<String> groups, Offer offer, boolean cached) {}

    /** {@code others} are the nodes beside the members that are to keep their GPUs. */
    public static ClassicPlan of(Cluster cluster, SlurmConf conf, List<Member> members, Predicate<String> others) {
        Set<String> names = members.stream().map(Member::name).collect(Collectors.toSet());
        Map<String, Map<String, Long>> inFiles = new LinkedHashMap<>();
        for (NodeLine line : conf.nodeLines()) {
            String written = line.definition().value("Gres").orElse("");
            Map<String, Long> items = Gres.byType(Gres.parseList(written));
            items.keySet().removeIf(key -> !key.matches("(gpu|shard)(:.*)?"));
            // A line with HyperPod's stray item is still to be mended, but only for a member.
            if (!items.isEmpty() && !written.toLowerCase(Locale.ROOT).contains("file=")) {
                line.names().stream().filter(others.or(names::contains)).forEach(name -> inFiles.put(name, items));
            }
        }
        return new ClassicPlan(cluster, members, inFiles);
    }

    /** Other nodes get what the controller's file has, so that a copy which missed an earlier run catches up. */
    public List<Map<String, Object>> nodeEdits() {
        Map<String, Map<String, Long>> wanted = new LinkedHashMap<>(inFiles);
        members.forEach(member -> wanted.put(member.name(), member.offer().gres()));
        return together(List.copyOf(wanted.keySet()), Function.identity(), name -> Map.of("gres", wanted.get(name)));
    }

    public List<Map<String, Object>> deviceEdits() {
        return edits(offer -> !offer.devices().isEmpty(), "devices");
    }

    public List<Map<String, Object>> shardEdits() {
        return edits(offer -> offer.shards().isPresent(), "shards", "clears_shards");
    }

    /** {@code gpu} first, which {@code shard} needs. */
    public List<String> gresTypes() {
        Set<String> names = new TreeSet<>();
        inFiles.values().forEach(items -> items.keySet().forEach(key -> names.add(key.replaceFirst(":.*", ""))));
        names.retainAll(cluster.gresTypes());
        members.forEach(member -> names.addAll(member.offer().counts().keySet()));
        return List.copyOf(names);
    }

    /** The nodes that the controller does not have as they are to be. */
    public List<String> changing() {
        return members.stream()
                .filter(member -> !isWritten(member) || !isLive(member))
                .map(Member::name)
                .toList();
    }

    /** The nodes that the controller lacks, other than because their files are still to be edited. */
    public List<String> notLive() {
        return members.stream()
                .filter(member -> isWritten(member) && !isLive(member))
                .map(Member::name)
                .toList();
    }

    /** The nodes that Slurm itself has drained, for the GRES that this run mends. */
    public List<String> invalid() {
        return members.stream()
                .filter(member -> live(member).anyMatch(ClassicPlan::hasInvalidGres))
                .map(Member::name)
                .toList();
    }

    private static boolean hasInvalidGres(LiveNode node) {
        return node.isInvalid() && node.reason().startsWith("gres/");
    }

    private boolean isWritten(Member member) {
        return !member.offer().editsRecords()
                && cluster.gresTypes().containsAll(member.offer().counts().keySet())
                && Gres.inAnyCase(inFiles.getOrDefault(member.name(), Map.of()))
                        .entrySet()
                        .containsAll(Gres.inAnyCase(member.offer().gres()).entrySet());
    }

    private boolean isLive(Member member) {
        Map<String, Long> counts = member.offer().counts();
        return cluster.live().gresTypes().containsAll(counts.keySet())
                && live(member)
                        .anyMatch(node ->
                                !hasInvalidGres(node) && node.gres().entrySet().containsAll(counts.entrySet()));
    }

    private Stream<LiveNode> live(Member member) {
        return Stream.ofNullable(cluster.nodes().get(member.name()))
                .map(ClusterNode::live)
                .flatMap(live -> live.stream());
    }

    private List<Map<String, Object>> edits(Predicate<Offer> needed, String... keys) {
        // Where each host has a gres.conf of its own, one that works is no business of the others.
        List<Member> edited = members.stream()
                .filter(member -> member.offer().editsRecords() || member.cached())
                .filter(member -> needed.test(member.offer()))
                .toList();
        return together(edited, Member::name, member -> {
            Map<String, Object> values = member.offer().values();
            values.keySet().retainAll(List.of(keys));
            return values;
        });
    }

    private static <T> List<Map<String, Object>> together(
            List<T> nodes, Function<T, String> name, Function<T, Map<String, Object>> edit) {
        Map<Map<String, Object>, List<String>> alike = new LinkedHashMap<>();
        nodes.forEach(node -> alike.computeIfAbsent(edit.apply(node), key -> new ArrayList<>())
                .add(name.apply(node)));
        List<Map<String, Object>> edits = new ArrayList<>();
        alike.forEach((values, names) -> {
            Map<String, Object> named = new LinkedHashMap<>(values);
            named.put("nodes", Hostlist.compress(names));
            edits.add(named);
        });
        return edits;
    }
}
