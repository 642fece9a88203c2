package org.woolyprovision.slurm.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.woolyprovision.slurm.syntax.ConfFile;

class GeneratedHeaderTest {
    @ParameterizedTest
    @CsvFileSource(resources = "headers.txt", delimiter = '|')
    void onlyAnotherToolsClaimAboveTheSettingsCounts(String comment, boolean claimed) {
        String text = "#\n# " + comment + "\r\n\nClusterName=a\n# Ansible managed block\n";

        assertThat(GeneratedHeader.of(ConfFile.parse("slurm.conf", text.getBytes(UTF_8))))
                .isEqualTo(claimed ? Optional.of(comment) : Optional.empty());
    }
}
