package org.woolyprovision.wooly.pool;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.woolyprovision.slurm.cluster.ClusterNode;

/** What a node's line in {@code slurm.conf} should say. Nodes with equal pools are edited together. */
record Pool(long mib, List<String> features, List<String> staleFeatures, boolean replacesClassic) {

    /** A feature means "at least this many GPUs", so a node with four carries 1 to 4. */
    static Pool wanted(WoolySlurmPlan.Member member, ClusterNode node, String prefix) {
        List<String> features = IntStream.rangeClosed(1, member.gpuCount())
                .mapToObj(count -> prefix + count)
                .toList();
        List<String> stale = ours(node, prefix)
                .filter(feature -> !features.contains(feature))
                .toList();
        return new Pool(member.poolMib(), features, stale, member.classicGpus() == ClassicGpus.REPLACE);
    }

    /** What the controller's file has, so that a copy which missed an earlier run catches up. */
    static Optional<Pool> kept(ClusterNode node, String gres, String prefix) {
        return Optional.ofNullable(node.gres().get(gres))
                .map(mib -> new Pool(mib, ours(node, prefix).toList(), List.of(), false));
    }

    boolean isLive(ClusterNode node, String gres) {
        return node.live()
                .filter(live -> live.gres().getOrDefault(gres, 0L) == mib
                        && live.features().containsAll(features))
                .filter(live -> !(replacesClassic && ClassicGpus.anyIn(live.gres())))
                .isPresent();
    }

    /** Whether the controller lacks it, other than because its file is still to be edited. */
    boolean isMissed(ClusterNode node, Optional<Pool> inFile, String gres) {
        boolean written = inFile.filter(file -> file.mib == mib && file.features.containsAll(features))
                        .isPresent()
                && !(replacesClassic && ClassicGpus.anyIn(node.gres()));
        return written
                ? !isLive(node, gres)
                : node.live().filter(live -> live.gres().containsKey(gres)).isEmpty();
    }

    private static Stream<String> ours(ClusterNode node, String prefix) {
        return node.features().stream().filter(feature -> feature.matches(Pattern.quote(prefix) + "\\d+"));
    }
}
