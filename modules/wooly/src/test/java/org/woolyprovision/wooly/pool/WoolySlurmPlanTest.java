package org.woolyprovision.wooly.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.cluster.Cluster;
import org.woolyprovision.wooly.classic.SlurmTexts;

class WoolySlurmPlanTest {
    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "plans.csv", delimiter = '|')
    void thePoolsAndTheReloadFollowFromFilesControllerAndMembers(
            String name, String inFiles, String live, String members, String pools, boolean reload) {
        Result result = decide(members, Clusters.of("/ours", inFiles, live, null));

        assertThat(((List<?>) result.values().get("pools"))
                        .stream().map(pool -> brief((Map<?, ?>) pool)).collect(Collectors.joining("; ")))
                .isEqualTo(Objects.toString(pools, ""));
        assertThat(result.values()).containsEntry("reload", reload);
        assertThat(result.warnings()).isEmpty();
    }

    @Test
    void aControllerThatLacksOnlyThePrologIsReloaded() {
        assertThat(decide("gpu01:1000:1:stop:true", Clusters.of("", "vram=1000 f1", "vram=1000 f1", null))
                        .values())
                .containsEntry("reload", true)
                .containsEntry("nodes", List.of("gpu01"))
                .containsEntry("drained", List.of("gpu02"));
    }

    @ParameterizedTest
    @CsvSource({
        "vram=1000 f1, vram=1000 f1, false",
        "vram=1000 f1, , true",
        "vram=1000 f1, vram=500 f1, true",
        "vram=1000 f1, vram=1000, true",
        "vram=500 f1, vram=500 f1, false",
        "vram=500 f1, vram=1000 f1, false",
        ", , true"
    })
    void aPoolIsNotLiveUnlessAnEditThatIsDueExplainsTheDifference(String inFiles, String live, boolean notLive) {
        Result result = decide("gpu01:1000:1:stop:true", Clusters.of("/ours", inFiles, live, null));

        assertThat(((List<?>) result.values().get("not_live")).contains("gpu01"))
                .isEqualTo(notLive);
    }

    @Test
    void whatDependsOnGpuIsRemovedBeforeIt() {
        assertThat(decide("gpu01:1000:1:replace:true", Clusters.of("", "gpu=2", "gpu=2", "gpu=0"))
                        .values()
                        .get("replaced"))
                .isEqualTo(Stream.of("shard", "mps", "gpu")
                        .map(name -> Map.of("name", name, "nodes", "gpu01"))
                        .toList());
    }

    private static Result decide(String members, Cluster cluster) {
        List<WoolySlurmPlan.Member> parsed = Clusters.words(members).stream()
                .map(member -> member.split(":"))
                .map(part -> new WoolySlurmPlan.Member(
                        part[0],
                        Long.parseLong(part[1]),
                        Integer.parseInt(part[2]),
                        ClassicGpus.valueOf(part[3].toUpperCase(Locale.ROOT)),
                        Boolean.parseBoolean(part[4])))
                .toList();
        return WoolySlurmPlan.decide(
                new WoolySlurmPlan.Args(
                        parsed,
                        List.of(),
                        List.of(),
                        List.of("wooly_nodes"),
                        Optional.of(Clusters.PROLOG),
                        "vram",
                        "f",
                        new PartitionWishes(Map.of(), Optional.empty(), false),
                        Optional.empty(),
                        Optional.empty(),
                        true),
                cluster,
                SlurmTexts.conf("DefMemPerCPU=100; NodeName=gpu[01-02]; PartitionName=main Nodes=ALL"));
    }

    private static String brief(Map<?, ?> pool) {
        return Stream.of("nodes", "mib", "features", "remove_features", "remove_gres")
                .map(key -> String.valueOf(pool.get(key)))
                .collect(Collectors.joining(" "));
    }
}
