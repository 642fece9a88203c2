package org.woolyprovision.slurm.reload;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.cluster.LiveNode;
import org.woolyprovision.slurm.cluster.Recorded;
import org.woolyprovision.slurm.host.Distribution;
import org.woolyprovision.slurm.host.SlurmHost;

class SettlingTest {
    private static final Map<String, Long> POOL = Map.of("woolyai_vram", 50000L);

    @Test
    void invalidNodesFailTogetherWithSlurmsReasonAndARemedy() {
        Result result = judge(Recorded.cluster("24.11").nodes(), "gpu01", "gpu02");

        assertThat(result.verdict()).isEqualTo(Result.Verdict.FAILED);
        assertThat(result.message()).startsWith("gpu[01-02]: ").contains("count reported lower", "slurmd -G");
    }

    @Test
    void aCountThatTheControllerLacksFails() {
        assertThat(judge(Recorded.cluster("22.05").nodes(), "cpu01").message())
                .contains("counts 0 of woolyai_vram", "GresTypes");
    }

    @Test
    void aNodeThatHasNotRegisteredLeavesTheStageOwed() {
        assertThat(judge(node(List.of("UNKNOWN"), "", false), "a").verdict()).isEqualTo(Result.Verdict.DEFERRED);
    }

    @Test
    void anOlderDrainIsNoFailureAndDrawsAWarningOnlyIfSlurmMadeIt() {
        Result byAdmin = judge(node(List.of("IDLE", "DRAIN"), "fan", true), "a");
        Result bySlurm = judge(node(List.of("IDLE", "DRAIN"), "gres/gpu count too low", true), "a");

        assertThat(List.of(byAdmin.verdict(), bySlurm.verdict())).containsOnly(Result.Verdict.OK);
        assertThat(byAdmin.warnings()).isEmpty();
        assertThat(bySlurm.warnings()).singleElement().asString().contains("NodeName=a State=RESUME");
    }

    private static Map<String, LiveNode> node(List<String> state, String reason, boolean registered) {
        return Map.of("a", new LiveNode("a", state, reason, registered, 1, 1, List.of(), POOL, Map.of(), Map.of()));
    }

    private static Result judge(Map<String, LiveNode> live, String... names) {
        SlurmHost slurm = new SlurmHost(
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Distribution.LOCAL,
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
        Map<String, Map<String, Long>> wanted = Stream.of(names).collect(Collectors.toMap(name -> name, name -> POOL));
        return new Settling(slurm, wanted, Duration.ofSeconds(1)).judge(live, CommandResult.of(0, "", ""));
    }
}
