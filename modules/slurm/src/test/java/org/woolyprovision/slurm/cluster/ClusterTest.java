package org.woolyprovision.slurm.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.syntax.Grammar;
import org.woolyprovision.slurm.syntax.OneFile;
import org.woolyprovision.slurm.version.SlurmVersion;

class ClusterTest {
    @ParameterizedTest
    @ValueSource(strings = {"22.05", "24.11"})
    void theControllersAnswerIsReadAndNoCommentPassesForAField(String version) {
        LiveCluster live = Recorded.cluster(version);

        assertThat(live.gresTypes()).containsExactly("woolyai_vram");
        assertThat(live.taskProlog()).isEmpty();
        assertThat(live.partitionStates()).isEqualTo(Map.of("main", "UP"));
        assertThat(live.nodes().get("gpu01").gres()).isEqualTo(Map.of("woolyai_vram", 50000L));
        assertThat(live.nodes().get("gpu01").state()).containsExactly("MIXED", "DRAIN", "INVALID_REG");
        assertThat(live.nodes().get("gpu02").gresUsed()).isEqualTo(Map.of("woolyai_vram", 30720L));
        assertThat(live.nodes().get("gpu02").reason()).endsWith("(40000 < 50000)");
        assertThat(live.nodes().get("cpu01"))
                .isEqualTo(new LiveNode(
                        "cpu01",
                        List.of("IDLE", "DRAIN"),
                        "fan State=IDLE",
                        true,
                        2,
                        1000,
                        List.of(),
                        Map.of(),
                        Map.of(),
                        Map.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gpu:big:2(S:0-1),shard:big:8 | gpu:BIG:2,shard:8 | false
            gpu:big:2                    | gpu:2             | false
            gpu:2                        | gpu:big:2         | false
            gpu:big:2                    | gpu:h100:2        | true
            gpu:a:1,gpu:b:2              | gpu:a:2,gpu:b:1   | true
            """)
    void filesRetypeANodeOnlyWhereBothSidesNameTypes(String live, String inFiles, boolean retyped) {
        LiveNode node =
                NodeRecords.parse(List.of("NodeName=a", "   Gres=" + live)).get(0);

        assertThat(node.isRetypedBy(Gres.parseList(inFiles))).isEqualTo(retyped);
    }

    @Test
    void countsAreAddedOverTypesWhateverDetailsFollowThem() {
        assertThat(Gres.totals(Gres.parseList("gpu:a100:2(S:0,1),gpu:(null):1(IDX:N/A),pool:80K,nic")))
                .isEqualTo(Map.of("gpu", 3L, "pool", 81920L, "nic", 1L));
    }

    @Test
    void theFilesSpeakForWhatTheControllerHasNotReadYet() {
        Cluster cluster = cluster("""
                DefMemPerCPU=1000
                NodeName=gpu01 Gres=woolyai_vram:80K
                NodeName=new Sockets=2 CoresPerSocket=4 Feature=fast
                NodeSet=quick Feature=fast
                PartitionName=main Nodes=ALL Default=YES State=DOWN
                PartitionName=whole Nodes=quick Default=YES DefMemPerNode=UNLIMITED OverSubscribe=Exclusive
                """);

        assertThat(cluster.selectType()).isEqualTo("select/linear");
        assertThat(cluster.nodes().get("gpu01").gres()).isEqualTo(Map.of("woolyai_vram", 81920L));
        assertThat(cluster.nodes().get("new"))
                .isEqualTo(new ClusterNode(
                        "new", Map.of(), List.of("fast"), 8, 1, List.of("main", "whole"), Optional.empty()));
        assertThat(cluster.partitions().values())
                .containsExactly(
                        new ClusterPartition("main", List.of("gpu01", "new"), false, "UP", "NO", true),
                        new ClusterPartition("whole", List.of("new"), true, "UP", "EXCLUSIVE", false));
    }

    private static Cluster cluster(String slurmConf) {
        return Cluster.of(
                SlurmConf.of(OneFile.of(slurmConf).tree(Grammar.SLURM_CONF)),
                SlurmVersion.find("22.05"),
                Recorded.cluster("22.05"));
    }
}
