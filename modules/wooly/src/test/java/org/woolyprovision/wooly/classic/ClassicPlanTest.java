package org.woolyprovision.wooly.classic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.slurm.cluster.Cluster;
import org.woolyprovision.slurm.cluster.ClusterNode;
import org.woolyprovision.slurm.cluster.LiveCluster;
import org.woolyprovision.slurm.cluster.LiveNode;

class ClassicPlanTest {
    private static final Cluster VALID = cluster(2, "IDLE", "");

    @Test
    void otherNodesAreRestatedButNotMended() {
        String nodes =
                "NodeName=n1; NodeName=n2 Gres=gpu:a:4,nic:1; NodeName=n3 Gres=gpu:4,file=/dev/x; NodeName=n4 Gres=gpu:1";
        ClassicPlan plan = ClassicPlan.of(
                VALID, SlurmTexts.conf(nodes), List.of(member("n1", true, false)), name -> !name.equals("n4"));

        assertThat(plan.nodeEdits())
                .containsExactlyInAnyOrder(
                        Map.of("nodes", "n1", "gres", Map.of("gpu", 2L)),
                        Map.of("nodes", "n2", "gres", Map.of("gpu:a", 4L)));
    }

    @Test
    void aThousandLikeNodesAreOneEdit() {
        List<ClassicPlan.Member> members = IntStream.rangeClosed(1, 1000)
                .mapToObj(number -> member("n" + number, true, false))
                .toList();
        ClassicPlan plan = ClassicPlan.of(VALID, SlurmTexts.conf("NodeName=n[1-1000]"), members, name -> true);

        assertThat(List.of(plan.nodeEdits(), plan.deviceEdits()))
                .allSatisfy(edits -> assertThat(edits)
                        .singleElement()
                        .satisfies(edit -> assertThat(edit).containsEntry("nodes", "n[1-1000]")));
    }

    @ParameterizedTest
    @CsvSource({"true, false, 1", "false, false, 0", "false, true, 1"})
    void recordsThatWorkAreWrittenOnlyWhereTheNodeHasACacheOfThem(boolean edits, boolean cached, int written) {
        assertThat(plan(VALID, member("n1", edits, cached)).deviceEdits()).hasSize(written);
    }

    @ParameterizedTest
    @CsvSource({
        "2, IDLE, '', false, false",
        "1, IDLE, '', true, false",
        "2, INVALID_REG, gres/gpu count reported lower, true, true",
        "2, INVALID_REG, bad fan, false, false",
        "2, DRAIN, gres/gpu count reported lower, false, false"
    })
    void onlySlurmsOwnDrainOfAnInvalidNodeIsEnded(
            long gpus, String state, String reason, boolean reloads, boolean resumes) {
        ClassicPlan plan = plan(cluster(gpus, state, reason), member("n1", false, false));

        assertThat(plan.changing()).isEqualTo(plan.notLive()).hasSize(reloads ? 1 : 0);
        assertThat(plan.invalid()).hasSize(resumes ? 1 : 0);
    }

    private static ClassicPlan plan(Cluster cluster, ClassicPlan.Member member) {
        return ClassicPlan.of(cluster, SlurmTexts.conf("NodeName=n1 Gres=gpu:2"), List.of(member), name -> true);
    }

    private static ClassicPlan.Member member(String name, boolean editsRecords, boolean cached) {
        List<Offer.Devices> devices = List.of(new Offer.Devices("/dev/nvidia[0-1]", Optional.empty()));
        Offer offer = new Offer(Map.of("gpu", 2L), devices, Optional.empty(), false, editsRecords);
        return new ClassicPlan.Member(name, List.of("gpu_nodes"), offer, cached);
    }

    private static Cluster cluster(long gpus, String state, String reason) {
        LiveNode live = new LiveNode(
                "n1", List.of(state), reason, true, 8, 1000, List.of(), Map.of("gpu", gpus), Map.of(), Map.of());
        ClusterNode node = new ClusterNode("n1", Map.of("gpu", 2L), List.of(), 8, 1000, List.of(), Optional.of(live));
        return new Cluster(
                "",
                List.of("gpu"),
                "select/cons_tres",
                List.of(),
                Map.of("n1", node),
                Map.of(),
                new LiveCluster("", List.of("gpu"), Map.of(), Map.of("n1", live)));
    }
}
