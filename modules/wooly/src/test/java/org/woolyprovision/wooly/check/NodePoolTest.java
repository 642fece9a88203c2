package org.woolyprovision.wooly.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.woolyprovision.wooly.gpu.Gpu;
import org.woolyprovision.wooly.gpu.GpuChoice;
import org.woolyprovision.wooly.gpu.Gpus;
import org.woolyprovision.wooly.pool.ClassicGpus;

class NodePoolTest {

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "pools.csv", delimiter = '|', quoteCharacter = '`')
    void aPoolFollowsTheCardsOrTheNodeHasAProblem(
            String name,
            String cards,
            int onBus,
            long classic,
            int pooled,
            String chosen,
            Integer count,
            String mode,
            String expected,
            String words) {
        List<Gpu> seen = new ArrayList<>();
        for (String card : cards.split(" ")) {
            seen.add(new Gpu(
                    seen.size(),
                    "U" + seen.size(),
                    card.toUpperCase(Locale.ROOT),
                    Optional.of(card.replace("mig", "80000"))
                            .filter(text -> text.matches("\\d+"))
                            .map(Long::valueOf),
                    "580",
                    card.equals("mig")));
        }
        Findings found = new Findings();

        NodePool pool = NodePool.of(
                new PoolWishes(
                        Optional.ofNullable(chosen).map(GpuChoice::from),
                        Optional.ofNullable(count),
                        Optional.empty(),
                        2048,
                        List.of("GB10"),
                        97,
                        ClassicGpus.valueOf(mode.toUpperCase(Locale.ROOT))),
                new Gpus(seen, Optional.empty()),
                new Machine("x86_64", 124_610, onBus),
                new NodeInSlurm("n", "", true, "", Map.of("gpu", classic), pooled, false),
                found);

        if (expected == null) {
            assertThat(found.faults)
                    .singleElement()
                    .satisfies(fault -> assertThat(fault.message()).contains(words));
        } else {
            assertThat(found.faults).isEmpty();
            assertThat(pool.mib() + " " + (pool.uuids().isEmpty() ? "all" : String.join(",", pool.uuids())))
                    .isEqualTo(expected);
            assertThat(found.warnings).hasSize(words == null ? 0 : 1).allMatch(warning -> warning.contains(words));
        }
    }
}
