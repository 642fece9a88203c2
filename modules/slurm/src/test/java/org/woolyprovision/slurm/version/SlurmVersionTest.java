package org.woolyprovision.slurm.version;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class SlurmVersionTest {
    @Test
    void readsWhatSlurmPrints() {
        assertThat(SlurmVersion.parse("slurm-wlm 22.05.8\n")).hasToString("22.05");
        assertThat(SlurmVersion.parse("slurm 25.05.0-0rc1")).hasToString("25.05");
        assertThatThrownBy(() -> SlurmVersion.parse("24")).hasMessageContaining("not a Slurm version");
    }

    @Test
    void reconfiguringIsEnoughOnlyAfter2405() {
        assertThat(SlurmVersion.parse("24.05").reconfiguresFully()).isFalse();
        assertThat(SlurmVersion.parse("24.11").reconfiguresFully()).isTrue();
        assertThat(SlurmVersion.parse("25.05").reconfiguresFully()).isTrue();
    }
}
