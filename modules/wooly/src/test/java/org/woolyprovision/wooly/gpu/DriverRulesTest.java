package org.woolyprovision.wooly.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class DriverRulesTest {
    @ParameterizedTest(name = "{0} for {1}")
    @CsvFileSource(resources = "drivers.csv", delimiter = '|')
    void aDriverIsJudgedByTheImagesCuda(String driver, String image, String cuda, String problem, String warning) {
        DriverRules rules = new DriverRules(
                Optional.ofNullable(cuda),
                Map.of("12", "525", "13", "580"),
                Map.of("12.9.1", "575.57.08", "13.1.1", "590.48.01"));

        assertThat(rules.problem(driver, image).isPresent()).isEqualTo(problem != null);
        rules.problem(driver, image)
                .ifPresent(text -> assertThat(text.replace('\n', ' '))
                        .contains(driver, image)
                        .endsWith(problem));
        assertThat(rules.warning(driver, image).isPresent()).isEqualTo(warning != null);
        rules.warning(driver, image).ifPresent(text -> assertThat(text).contains(warning));
    }
}
