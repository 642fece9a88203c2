package org.woolyprovision.engine.drift;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class CosmeticTest {
    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "diffs.csv", delimiter = '|')
    void onlyCommentsAndWhiteSpaceAreCosmetic(String name, String path, boolean cosmetic, String lines) {
        String diff = "@@ -1 +1 @@\n" + lines.replace("~", "\n").replace("\\r", "\r") + "\n";

        assertThat(Cosmetic.isAllOf(diff, path)).isEqualTo(cosmetic);
    }
}
