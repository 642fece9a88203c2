package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** Clusters that already have something in the way. */
@NeedsLab
class ExistingSiteIT {
    private static final String CLASSIC_GPUS =
            "sed -i -e '/^NodeName=gpu/s/CPUs/Gres=gpu:2 CPUs/' -e '/^ClusterName/a GresTypes=gpu' /etc/slurm/slurm.conf;"
                    + " echo 'NodeName=gpu[01-02] Name=gpu File=/dev/nvidia[0-1]' >/etc/slurm/gres.conf";

    @ParameterizedTest
    @MethodSource(SlurmRelease.NEW_AT_LEAST)
    void theSitesOwnTaskPrologKeepsRunningForEveryJob(SlurmRelease slurm) {
        try (Site site = Site.up(slurm)) {
            // It calls ours too, as a site that followed the vendor's guide by hand may have it.
            String script = "#!/bin/sh\\necho export SITE=kept\\n" + Site.PROLOG + " || true\\n";
            site.reconfigure("printf '" + script
                    + "' >/opt/site.sh; chmod 755 /opt/site.sh; echo TaskProlog=/opt/site.sh >>" + Site.SLURM_CONF);
            site.apply().expectExit(0);
            site.run("drift").expectExit(0);
            site.sh("cpu01", "rm " + Site.PROLOG);
            site.apply().expectExit(0);

            assertThat(site.srun("--nodelist=cpu01", "printenv", "SITE").text()).isEqualTo("kept");
            assertThat(site.srun("--gres=woolyai_vram:7", Site.OPT_IN, "printenv", "SITE", "WOOLYAI_RESERVED_VRAM_MIB")
                            .text())
                    .isEqualTo("kept\n7");
        }
    }

    @ParameterizedTest
    @MethodSource(SlurmRelease.NEW_AT_LEAST)
    @Thorough
    void gpusThatSlurmAlreadyHandsOutNeedTheAdminsChoice(SlurmRelease slurm) {
        try (Site site = Site.up(slurm)) {
            site.reconfigure(CLASSIC_GPUS);
            String training = site.hold("--nodelist=gpu01", "--gres=gpu:1", "--mem=100");
            site.awaitState(training, "RUNNING");
            Map<String, String> before = site.files();
            assertThat(site.apply().expectExit(1).stdout()).contains("booked twice", "wooly_classic_gpus");
            assertThat(site.files()).isEqualTo(before);

            assertThat(site.apply("-e", "wooly_classic_gpus=replace")
                            .expectExit(3)
                            .stdout())
                    .contains("Jobs hold 1 of gpu");
            assertThat(site.node("gpu01,gpu02", "%G")).isEqualTo("gpu:2\nwoolyai_vram:" + Site.POOL);

            site.apply("-e", "wooly_classic_gpus=overlap").expectExit(0);
            assertThat(site.node("gpu01", "%G")).isEqualTo("gpu:2,woolyai_vram:" + Site.POOL);
            assertThat(site.state(training)).startsWith("RUNNING");

            site.cancelJobs();
            site.apply("-e", "wooly_classic_gpus=replace").expectExit(0);
            assertThat(site.node("gpu01", "%G %E")).isEqualTo("woolyai_vram:" + Site.POOL + " none");
            assertThat(site.lab().read("gpu01", Site.GRES_CONF)).doesNotContain("nvidia");
        }
    }

    @Test
    void aReloadThatWouldKillAGpuJobIsRefusedWhoeverMadeTheEdit() {
        try (Site site = Site.up(SlurmRelease.V24_11)) {
            site.reconfigure(CLASSIC_GPUS);
            String training = site.hold("--nodelist=gpu01", "--gres=gpu:2", "--mem=100");
            site.awaitState(training, "RUNNING");
            site.sh("ctl", "sed -i s/gpu:2/gpu:1/ " + Site.SLURM_CONF);
            assertThat(site.apply("-e", "wooly_classic_gpus=overlap")
                            .expectExit(1)
                            .stdout())
                    .contains("changes the GPUs of gpu01");
            site.sh(
                    "ctl",
                    "sed -i -e s/gpu:1/gpu:2/ -e s/CPUs=8/CPUs=6/ -e s/cons_tres/linear/ -e s/CR_Core_/CR_/ "
                            + Site.SLURM_CONF);
            assertThat(site.apply("-e", "wooly_classic_gpus=overlap")
                            .expectExit(1)
                            .stdout())
                    .contains("change the CPUs of gpu[01-02] and change SelectType");
            assertThat(site.state(training)).startsWith("RUNNING");
        }
    }

    @Test
    @Thorough
    void theFirstInstallCanBeTakenInStepsByTag() {
        try (Site site = Site.up(SlurmRelease.V24_11)) {
            String original = site.lab().read("ctl", Site.SLURM_CONF);
            assertThat(site.apply("-t", "server,client").expectExit(3).stdout()).contains("no pool for this node yet");
            assertThat(site.apply("--skip-tags", "prolog").expectExit(1).stdout())
                    .contains("cpu01,gpu[01-02]: up, but outside");
            site.apply("--skip-tags", "slurm").expectExit(3);
            assertThat(site.lab().read("ctl", Site.SLURM_CONF)).isEqualTo(original);
            assertThat(site.apply().expectExit(0).stdout()).contains("gpu[01-02]: verified");
        }
    }
}
