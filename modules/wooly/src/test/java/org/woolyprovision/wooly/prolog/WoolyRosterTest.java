package org.woolyprovision.wooly.prolog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.slurm.cluster.LiveNode;

class WoolyRosterTest {
    private static final Map<String, Optional<String>> NODES = Map.of(
            "up", Optional.empty(),
            "renamed", Optional.empty(),
            "new", Optional.empty(),
            "off", Optional.of("off"),
            "spare", Optional.of("off"));

    @ParameterizedTest
    @CsvSource({
        "DOWN NOT_RESPONDING, true",
        "IDLE CLOUD POWERED_DOWN, true",
        "IDLE POWERING_DOWN, true",
        "ALLOCATED POWERING_UP, true",
        "IDLE DRAIN, false",
        "IDLE NOT_RESPONDING, false",
        "ALLOCATED POWER_DOWN, false"
    })
    void aNodeIsExpectedToAnswerUntilSlurmGivesItUp(String state, boolean down) {
        LiveNode node =
                new LiveNode("n", List.of(state.split(" ")), "", true, 1, 1, List.of(), Map.of(), Map.of(), Map.of());

        assertThat(WoolyRoster.whyDown(node).isPresent()).isEqualTo(down);
    }

    @Test
    void aHostIsDownWithItsNodeAndANodeInServiceWithoutAHostIsAStranger() {
        assertThat(WoolyRoster.compare(Map.of("a", "up", "b", "off", "c", "renamed"), List.of("a", "b"), NODES)
                        .values())
                .containsEntry("down", Map.of("b", "off"))
                .containsEntry("strangers", List.of("new"));
    }

    @Test
    void noNodeIsAStrangerWhileAHostOfUnknownNameCouldBeIt() {
        assertThat(WoolyRoster.compare(Map.of("a", "up"), List.of("alias"), NODES)
                        .values())
                .containsEntry("strangers", List.of());
    }
}
