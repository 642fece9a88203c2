package org.woolyprovision.core.packages;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DnfTableTest {
    @Test
    void brokenRowsReplacementsAndDowngradesCountButSkippedPackagesDoNot() {
        List<Rpm> installed = Stream.of(
                        "kernel 0 5.14.0 1.el9 x86_64",
                        "munge 0 0.5.13 1.el9 x86_64",
                        "munge 0 0.5.13 1.el9 i686",
                        "old-name 0 1 1 noarch",
                        "slurm 0 23.11 1 x86_64")
                .map(Rpm::parse)
                .toList();
        DnfTable table = DnfTable.parse("""
                Dependencies resolved.
                ================================================================
                 Package     Arch    Version          Repository           Size
                ================================================================
                Installing:
                 kernel      x86_64  5.14.0-2.el9     baseos              2.0 M
                 a-name-that-is-too-long
                             noarch  3:1-1            appstream           512
                     replacing  old-name.noarch 1-1
                Upgrading:
                 munge       x86_64  0.5.16-1.el9     appstream           119 k
                Downgrading:
                 slurm       x86_64  22.05-1          @commandline         18 M
                Skipping packages with broken dependencies:
                 broken      x86_64  1-1              epel                 10 k

                Transaction Summary
                """, installed);

        assertThat(table.results(false))
                .containsExactly(
                        "Installed: kernel-5.14.0-2.el9.x86_64",
                        "Installed: a-name-that-is-too-long-3:1-1.noarch",
                        "Installed: munge-0.5.16-1.el9.x86_64",
                        "Installed: slurm-22.05-1.x86_64",
                        "Removed: old-name-1-1.noarch",
                        "Removed: munge-0.5.13-1.el9.x86_64",
                        "Removed: slurm-23.11-1.x86_64");
        assertThat(table.downgrades().values()).containsExactly("@commandline");
    }

    @ParameterizedTest
    @CsvSource({
        "slurm, true", "slurm.x86_64, true", "slurm-23.11, true", "slurm-2:23.11-1.el9, true", "slurm-23.*, true",
        "sl[t-v]rm*, true", "slurm-23, false", "slurm.i686, false", "slur, false", "slurm-[!2]*, false"
    })
    void aPackageAnswersToEachWayOfWritingIt(String spec, boolean answers) {
        assertThat(Rpm.parse("slurm 2 23.11 1.el9 x86_64").answersTo(spec)).isEqualTo(answers);
    }
}
