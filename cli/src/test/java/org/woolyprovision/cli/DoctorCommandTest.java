package org.woolyprovision.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.slurm.doctor.Rule;
import org.woolyprovision.wooly.doctor.Doctor;

class DoctorCommandTest {
    private static final String CONF = """
            ClusterName=c
            SlurmctldHost=ctl
            Include /etc/slurm/parts/nodes.conf
            PartitionName=p Nodes=n[1-2] DefMemPerCPU=1 OverSubscribe=EXCLUSIVE
            """;

    @TempDir
    Path folder;

    private SiteFolder site;

    @BeforeEach
    void writeACopyOfAClustersFiles() throws IOException {
        site = new SiteFolder(folder)
                .write("my conf/slurm.conf", CONF)
                .write("my conf/parts/nodes.conf", "NodeName=n[1-2] Gres=gpu:2\n")
                .write("my conf/gres.conf", "Name=gpu File=/dev/nvidia[0-1]\n");
    }

    @Test
    void anErrorGivesExitCodeTwoWithItsPlaceEffectAndDiff() {
        SiteFolder.Ran ran = site.run("doctor", "--conf", "my conf");

        assertThat(ran.exit()).isEqualTo(2);
        assertThat(ran.out())
                .contains(
                        "error[gres-type-missing]",
                        "n[1-2]",
                        "Invalid generic resource",
                        "\n--- my conf/slurm.conf\n",
                        "\n+GresTypes=gpu\n");
        assertThat(ran.lastLine()).isEqualTo("1 error, 2 warnings.");

        SiteFolder.Ran json = site.run("doctor", "--conf", "my conf/slurm.conf", "--format", "json");
        assertThat(json.json("outcome")).isEqualTo("faults");
        assertThat(json.json("doctor.findings.1.file") + ":" + json.json("doctor.findings.1.line"))
                .isEqualTo("my conf/slurm.conf:4");
    }

    @Test
    void theVersionDecidesWhatADefaultMeans() {
        assertThat(site.run("doctor", "--conf", "my conf", "--slurm-version", "22.05")
                        .out())
                .contains("[select-linear]");
        assertThat(site.run("doctor", "--conf", "my conf", "--slurm-version", "24.11.5")
                        .out())
                .doesNotContain("[select-linear]");
    }

    @Test
    void aSilencedErrorNoLongerCounts() {
        SiteFolder.Ran ran =
                site.run("doctor", "--conf", "my conf", "--silence", "gres-type-missing,partition-exclusive");

        assertThat(ran.exit()).isZero();
        assertThat(ran.lastLine()).isEqualTo("No error; 1 warning. Silenced: gres-type-missing, partition-exclusive.");
    }

    @Test
    void aSilenceInTheSettingsMayBeForSomeNodesOrRunOut() throws IOException {
        site.write("wooly-provision.toml", """
                [[silence]]
                finding = "gres-type-missing"
                hosts = "n1"
                [[silence]]
                finding = "partition-exclusive"
                until = 2001-01-01
                """);

        SiteFolder.Ran ran = site.run("doctor", "--conf", "my conf", "--format", "json");

        assertThat(ran.json("doctor.findings.0.nodes")).isEqualTo(List.of("n2"));
        assertThat(ran.json("doctor.silenced.0.nodes")).isEqualTo(List.of("n1"));
        assertThat(ran.json("doctor.findings.1.id")).isEqualTo("partition-exclusive");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            doctor --conf nowhere                        | does not exist
            doctor --conf .                              | neither slurm.conf nor gres.conf
            doctor --conf . --controller ctl             | contacts no host
            doctor --silence gres-type-mising            | did you mean "gres-type-missing"
            doctor --slurm-version 24.11                 | is for --conf
            why                                          | squeue --me
            why train.sh                                 | after --script
            why --script nowhere.sh                      | cannot be read
            init                                         | --controller
            init --controller a,b                        | one host
            status --controller ctl -i a,                | one or the other
            status -i a,                                 | slurm_controller
            """)
    void badUsageIsNamedBeforeAnyHostIsContacted(String command, String words) {
        SiteFolder.Ran ran = site.run(command.split(" "));

        assertThat(ran.exit()).isEqualTo(4);
        assertThat(ran.err()).contains(words);
    }

    @Test
    void initOverwritesNothing() throws IOException {
        site.write("inventory/mine.ini", "a\n");

        assertThat(site.run("init", "--controller", "localhost").err()).contains("already has inventory");
        assertThat(folder.resolve("site.yml")).doesNotExist();
    }

    @Test
    void theManualListsTheRulesAsTheyAreDefined() {
        assertThat(Doctor.rules())
                .extracting(Rule::id)
                .doesNotHaveDuplicates()
                .allMatch(id -> id.matches("[a-z]+(-[a-z]+)+"));
        assertThat(Path.of("../docs/doctor-rules.md"))
                .as("run scripts/reference")
                .content(UTF_8)
                .isEqualTo(site.run("doctor", "--rules").out());
    }
}
