package org.woolyprovision.wooly.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.wooly.pool.ClassicGpus;

class WoolyClassicSettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gpu_nodes               | REPLACE | h100 | 2 | gpus    |
            wooly_nodes gpu_nodes   | OVERLAP |      | 4 | ''      |
            wooly_nodes gpu_nodes   | REPLACE |      | 4 | ''      | both wooly_nodes and gpu_nodes
            wooly_nodes shard_nodes | STOP    |      | 4 | ''      | both wooly_nodes and shard_nodes
            gpu_nodes               | STOP    | 4090 | 4 | ''      | wooly_gpu_type cannot be "4090"
            gpu_nodes               | STOP    | a:b  | 4 | ''      | wooly_gpu_type cannot be "a:b"
            shard_nodes             | STOP    |      | 1 | ''      | wooly_shards_per_gpu cannot be 1
            gpu_nodes               | STOP    |      | 4 | Default | cannot be named "Default"
            gpu_nodes               | STOP    |      | 4 | a b     | cannot be named "a b"
            """)
    void contradictionsAndUnwritableValuesAreRefused(
            String groups, ClassicGpus classicGpus, String type, long shards, String partition, String words) {
        WoolyClassicSettings.Args args = new WoolyClassicSettings.Args(
                List.of(groups.split(" ")),
                classicGpus,
                Optional.ofNullable(type),
                shards,
                false,
                Map.of("gpu_nodes", partition));

        if (words == null) {
            assertThat(new WoolyClassicSettings().plan(args, null).changes()).isEmpty();
        } else {
            assertThatThrownBy(() -> new WoolyClassicSettings().plan(args, null))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining(words);
        }
    }
}
