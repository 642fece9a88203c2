package org.woolyprovision.wooly.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.why.Ask;
import org.woolyprovision.slurm.why.BatchScript;

class MistakeTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            4000 | --export=ALL,USE_WOOLY=1                            | train                               |           |
            4000 | -J a                                                | train                               | USE_WOOLY |
            0    | -J a                                                | echo USE_WOOLY=1 # USE_WOOLY=1      |           |
            4000 | --export=NONE                                       | train                               | USE_WOOLY | pool-without-opt-in
            4000 | --export=ALL,USE_WOOLY=true                         | train                               |           | pool-without-opt-in
            0    | --export=USE_WOOLY=1                                | train                               |           | opt-in-without-pool
            0    | -J a                                                | USE_WOOLY=1 srun train              |           | opt-in-without-pool
            4000 | -J a                                                | export USE_WOOLY=1                  |           | opt-in-too-late
            4000 | -J a                                                | export USE_WOOLY=1; srun train      |           | (opt-in-too-late)
            4000 | --wooly                                             | train                               |           |
            4000 | -J a                                                | srun -n 2 --wooly train             |           |
            4000 | -J a                                                | module load cuda woolyai            |           |
            0    | -J a                                                | ml woolyai                          |           | opt-in-without-pool
            4000 | -J a                                                | train # module load woolyai         |           | pool-without-opt-in
            1    | --export=ALL,USE_WOOLY=1                            | train                               |           | pool-without-size
            4000 | --export=ALL,USE_WOOLY=1                            | export WOOLYAI_RESERVED_VRAM_MIB=9  |           | reserved-vram-by-hand
            4000 | --export=USE_WOOLY=1,WOOLYAI_RESERVED_VRAM_MIB=9    | train                               |           | (reserved-vram-by-hand)
            4000 | --export=ALL,USE_WOOLY=1                            | train --mib=$WOOLYAI_RESERVED_VRAM_MIB |        |
            """)
    void aMistakeIsFatalUnlessItIsInParentheses(
            long mib, String options, String command, String variable, String expected) {
        Map<String, String> environment = variable == null ? Map.of() : Map.of(variable, "1");
        Ask ask = new Ask(
                List.of(),
                1,
                1,
                Optional.empty(),
                List.of(new Gres("pool", "", true, mib)),
                "",
                Set.of(),
                Set.of(),
                false,
                Optional.empty(),
                "");

        assertThat(Mistake.in(
                        BatchScript.parse("#!/bin/sh\n#SBATCH " + options + "\n" + command, environment),
                        ask,
                        environment,
                        "pool"))
                .extracting(mistake -> mistake.fatal() ? mistake.id() : "(" + mistake.id() + ")")
                .isEqualTo(Stream.ofNullable(expected).toList());
    }
}
