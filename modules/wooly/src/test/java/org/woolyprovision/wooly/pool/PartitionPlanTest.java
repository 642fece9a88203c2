package org.woolyprovision.wooly.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.woolyprovision.slurm.cluster.Cluster;
import org.woolyprovision.wooly.classic.SlurmTexts;

class PartitionPlanTest {
    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "partitions.csv", delimiter = '|')
    void partitionsChangeOnlyAsAsked(
            String name, String lines, String dedicated, Long memory, boolean removeExclusive, String edits) {
        PartitionPlan plan = plan("gpu_nodes", lines, dedicated, memory, removeExclusive);

        assertThat(plan.edits().stream()
                        .map(edit -> edit.get("name") + " " + edit.get("set") + " " + edit.get("unset"))
                        .collect(Collectors.joining("; ")))
                .isEqualTo(Objects.toString(edits, ""));
    }

    @Test
    void aNewPartitionThatGoesPastASitesLimitsGetsAWarning() {
        String main = "PartitionName=main Nodes=ALL AllowGroups=lab MaxTime=INFINITE";

        assertThat(plan("gpu_nodes", main, "own", null, false).openings())
                .singleElement()
                .asString()
                .contains("own is not bound by AllowGroups of main.");
        assertThat(plan("gpu_nodes", main + "; PartitionName=own Nodes=gpu01", "own", null, false)
                        .openings())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvFileSource(resources = "sharing.csv", delimiter = '|')
    void settingsThatKeepJobsFromSharingGetAWarning(
            String select, String parameters, String group, String keys, String dedicated, Long memory, String words) {
        Cluster plain = Clusters.of("", null, null, null);
        Cluster cluster =
                new Cluster("", List.of(), select, Clusters.words(parameters), plain.nodes(), Map.of(), plain.live());
        String line = "PartitionName=main Nodes=ALL " + Objects.toString(keys, "");

        assertThat(new SharingWarnings(cluster, plan(group, line, dedicated, memory, false)).all())
                .hasSize(words == null ? 0 : 1)
                .allSatisfy(warning -> assertThat(warning).contains(words));
    }

    /** gpu01 is in the run, and gpu02 has GPUs and is not. */
    private static PartitionPlan plan(
            String group, String lines, String dedicated, Long memory, boolean removeExclusive) {
        return new PartitionPlan(
                SlurmTexts.conf("NodeName=gpu[01-02],cpu01; " + lines),
                new PartitionWishes(
                        Map.of(group, Objects.toString(dedicated, "")), Optional.ofNullable(memory), removeExclusive),
                Map.of(group, List.of("gpu01")),
                Set.of("gpu01", "gpu02"));
    }
}
