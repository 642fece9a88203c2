package org.woolyprovision.slurm.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.module.Guard;
import org.woolyprovision.slurm.config.Gres;

class ExposureTest {
    /** As squeue prints them; the requests are spelt as by 22.05 and by 24.11. */
    private static final List<RunningJob> JOBS = RunningJob.parse("""
            1|ann|1798232400|1:40:00|gpu[01-02]|OK|gres:pool:40K|N/A|N/A|N/A
            2_7|bob|1798236000|2:40:00|gpu01|OK|gres/gpu:h100:1,gres/pool:9|N/A|N/A|N/A
            3|cat|1829762397|365-00:00:00|gpu01|OK|N/A|gres/gpu=2|N/A|N/A
            4|dan|1798230000|1:00:00|gpu01|NO|N/A|N/A|N/A|N/A
            5|eve|1829762397|UNLIMITED|gpu01|OK|N/A|N/A|N/A|N/A
            """);

    private static Map<String, Long> counts(String text) {
        return text == null ? Map.of() : Gres.totals(Gres.parseList(text.replace(' ', ',')));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # before,  after,         in use,          over the limit
            pool:100,  pool:200,      pool:100,
            pool:100,  pool:60,       pool:60,
            pool:100,  pool:60,       pool:61 gpu:1,   pool:61
            pool:100,  ,              pool:1,          pool:1
            ,          pool:100,      gpu:2,
            gpu:4,     gpu:8,         shard:1 pool:5,  shard:1
            gpu:4,     gpu:4 shard:8, gpu:1,           gpu:1
            gpu:4,     pool:100,      mps:10,          mps:10
            gpu:4,     gpu:4,         gpu:4,
            """)
    void onlyUseThatTheNewCountsWouldHarmIsInTheWay(String before, String after, String used, String over) {
        assertThat(Exposure.of("gpu01", List.of(), counts(before), counts(after))
                        .excess(counts(used)))
                .isEqualTo(counts(over));
    }

    @Test
    void theHoldersAreNamedAndTheLastToEndSaysWhenTheNodeIsFree() {
        Exposure exposure = Exposure.of("gpu01", List.of("pool", "gpu"), Map.of(), Map.of());

        assertThat(exposure.obstacles(new TreeMap<>(Map.of("gpu", 3L, "pool", 40969L)), JOBS))
                .containsExactly(
                        new Guard.Obstacle("gpu", """
                                Jobs hold 3 of gpu:
                                  job 3 of cat, with no time limit
                                  job 2_7 of bob, until 2026-12-25 22:00 UTC at the latest
                                  job 4 of dan, until 2026-12-25 20:20 UTC at the latest""", Optional.empty()),
                        new Guard.Obstacle("pool", """
                                Jobs hold 40969 of pool:
                                  job 2_7 of bob, until 2026-12-25 22:00 UTC at the latest
                                  job 1 of ann, until 2026-12-25 21:00 UTC at the latest
                                  job 4 of dan, until 2026-12-25 20:20 UTC at the latest""", Optional.of(Instant.parse("2026-12-25T22:00:00Z"))));
    }

    @Test
    void useThatNoJobOwnsUpToIsStillInTheWay() {
        assertThat(Exposure.of("gpu01", List.of("pool"), Map.of(), Map.of()).obstacles(Map.of("pool", 5L), List.of()))
                .containsExactly(new Guard.Obstacle("pool", "Jobs hold 5 of pool.", Optional.empty()));
    }
}
