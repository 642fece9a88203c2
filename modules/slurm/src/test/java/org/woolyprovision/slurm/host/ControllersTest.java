package org.woolyprovision.slurm.host;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.plan.CommandResult;

class ControllersTest {

    @ParameterizedTest
    @CsvSource({
        "a, UP, UP, false, false",
        "b.example.org, UP, UP, true, true",
        "b, DOWN, UP, false, true",
        "a, DOWN, UP, false, false",
        "floating, UP, DOWN, false, false"
    })
    void aControllerStandsByWhileOneBeforeItAnswers(
            String host, String primary, String backup, boolean standsBy, boolean isBackup) {
        Controllers controllers = Controllers.parse(CommandResult.of(
                0,
                "host %s\nSlurmctld(primary) at a is %s\nSlurmctld(backup) at b is %s\n"
                        .formatted(host, primary, backup),
                ""));

        assertThat(controllers.names()).containsExactly("a", "b");
        assertThat(controllers.standsBy()).isEqualTo(standsBy);
        assertThat(controllers.isBackup()).isEqualTo(isBackup);
    }
}
