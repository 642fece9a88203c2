package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.Layout;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** Everything that reaches Slurm's files is turned on and then taken off, on the layouts that the other tests leave out. */
@NeedsLab
@Thorough
class RemovalIT {
    private static final String HOOKS =
            "wooly_job_check: true\nwooly_job_log: true\nwooly_dedup: true\nwooly_firewall: true\nwooly_partition: shared\n";

    @ParameterizedTest(name = "{0} {1} {2}")
    @CsvSource(delimiter = '|', textBlock = """
            V22_05 | CONFIGLESS | wooly_injection: spank
            V24_11 | CONFIGLESS | wooly_injection: task_prolog
            V24_11 | SHARED     | wooly_injection: spank
            V22_05 | SHARED     | wooly_prolog_shared: true;wooly_prolog_path: /etc/slurm/woolyai-task-prolog.sh
            """)
    void theClusterEndsAsItBegan(SlurmRelease slurm, Layout layout, String variables) {
        try (Site site = Site.up(slurm, layout, Lab.Extra.TOOLS, Lab.Extra.LOGIN)) {
            Set<String> paths = site.paths();
            String conf = site.lab().read("ctl", Site.SLURM_CONF);
            site.set(HOOKS + variables.replace(';', '\n'));
            site.applyAsPlanned();
            assertThat(site.lab()
                            .asUser(
                                    "login01",
                                    "srun",
                                    "--gres=woolyai_vram:77",
                                    variables.contains("spank") ? "--wooly" : Site.OPT_IN,
                                    "printenv",
                                    "WOOLYAI_RESERVED_VRAM_MIB")
                            .text())
                    .isEqualTo("77");

            site.add("group_vars/all.yml", "wooly_state: absent");
            site.applyAsPlanned();

            assertThat(site.lab().read("ctl", Site.SLURM_CONF)).isEqualTo(conf);
            assertThat(site.paths())
                    .filteredOn(path -> !path.endsWith("/gres.conf"))
                    .containsExactlyInAnyOrderElementsOf(paths);
            assertThat(site.sh("gpu01", "nft list tables; ls /var/cache")).doesNotContain("wooly");
            assertThat(site.srun("--nodes=3", "true").text()).isEmpty();
        }
    }

    @Test
    void aNodeThatIsDownIsHeldForThePrologAndLaterLosesItToo() {
        try (Site site = Site.up(SlurmRelease.V22_05, Layout.COPIED, Lab.Extra.TOOLS)) {
            Set<String> paths = site.paths();
            site.powerOff("cpu01", "broken");
            site.set("wooly_injection: module\nwooly_job_log: true");
            site.apply().expectExit(3);
            assertThat(site.reservations()).containsExactly("wooly-behind cpu01");
            site.lab().reboot("cpu01");
            site.apply().expectExit(0);
            assertThat(site.reservations()).isEmpty();
            site.run("verify", "--thorough", "-l", "gpu01").expectExit(0);

            site.powerOff("cpu01", "broken");
            site.add("group_vars/all.yml", "wooly_state: absent");
            site.apply().expectExit(3);
            site.lab().reboot("cpu01");
            site.apply().expectExit(0);

            site.assertCopiesAreEqual();
            assertThat(site.paths())
                    .filteredOn(path -> !path.endsWith("/gres.conf") && !path.endsWith(" /etc/modulefiles"))
                    .containsExactlyInAnyOrderElementsOf(paths);
            assertThat(site.srun("--nodelist=cpu01", "hostname").text()).isEqualTo("cpu01");
        }
    }

    @Test
    void copiesThatMissedASplitNodesRemovalCatchUp() {
        try (Site site = Site.up(SlurmRelease.V24_11)) {
            site.set("wooly_classic_gpus: split\nwooly_gpus: 0");
            site.apply().expectExit(0);
            site.add("group_vars/all.yml", "wooly_state: absent");

            site.apply("-l", "gpu01").expectExit(0);
            assertThat(site.node("gpu02", "%G")).contains("woolyai_vram");
            site.apply().expectExit(0);

            site.assertCopiesAreEqual();
            assertThat(site.lab().read("cpu01", Site.SLURM_CONF)).doesNotContain("Gres", "wooly");
        }
    }

    @Test
    void whereTheSiteKeepsSlurmsFilesNothingGoesUntilItHasTakenThePoolsOut() {
        try (Site site = Site.up(SlurmRelease.V24_11)) {
            Lab.HOSTS.forEach(host -> site.sh(host, "cp " + Site.SLURM_CONF + " /srv"));
            site.apply().expectExit(0);
            site.set("wooly_manage_slurm: false\nwooly_state: absent");

            assertThat(site.apply().expectExit(3).stdout()).contains("- TaskProlog=", "- GresTypes=");
            assertThat(site.srun(
                                    "--gres=woolyai_vram:5",
                                    Site.OPT_IN,
                                    "python3",
                                    "-c",
                                    "import ctypes; exit(ctypes.CDLL('libcuda.so.1').cuInit(0))")
                            .text())
                    .isEmpty();

            Lab.HOSTS.forEach(host -> site.sh(host, "cp /srv/slurm.conf /etc/slurm; : >" + Site.GRES_CONF));
            site.sh("ctl", "scontrol reconfigure");
            Await.until("the pools are gone", () -> site.node("gpu01", "%G %T").equals("(null) idle"));
            site.apply().expectExit(0);
            assertThat(site.paths()).noneMatch(path -> path.contains("wooly"));
        }
    }
}
