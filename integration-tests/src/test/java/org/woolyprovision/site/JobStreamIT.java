package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.SlurmRelease;

/** The GPUs and WoolyAI's binaries are stand-ins. */
@NeedsLab
class JobStreamIT {
    private static final String SERVER_CONFIG = "/etc/woolyai/woolyai-server-config.toml";

    @ParameterizedTest
    @MethodSource(SlurmRelease.NEW_AT_LEAST)
    void noJobSuffersThroughAnInstallAServerChangeAndItsRollbackWhileANodeGoesAndComes(SlurmRelease slurm) {
        try (Site site = Site.up(slurm)) {
            // Slurm is to remember every job until the end. A step that meets a reload is tried again after the
            // timeout.
            site.reconfigure("printf 'MinJobAge=3600\\nSlurmctldTimeout=60\\n' >>" + Site.SLURM_CONF);
            site.add(
                    "inventory/group_vars/all.yml",
                    "wooly_on_busy: hold\nwooly_hold_nodes: 1\nwooly_sanity_memory_mib: 100");
            JobStream jobs = new JobStream(site);
            site.powerOff("gpu02", "Not responding");
            jobs.start();
            jobs.awaitOneMore("plain", "gpu01");

            site.apply().expectExit(3);
            jobs.awaitOneMore("wooly", "gpu01");

            site.lab().reboot("gpu02");
            Await.until(
                    "gpu02 is back",
                    () -> !site.node("gpu02", "%T").matches(".*(down|\\*).*")
                            && site.lab()
                                            .exec("gpu02", "scontrol", "show", "slurmd")
                                            .exitCode()
                                    == 0);
            jobs.awaitOneMore("plain", "gpu01");
            assertThat(site.sh("ctl", "squeue -h -t all -w gpu02")).isEmpty();
            site.apply().expectExit(0);
            jobs.awaitOneMore("wooly", "gpu02");

            site.add("inventory/group_vars/all.yml", "wooly_port: 12000");
            assertThat(site.apply().expectExit(0).stderr()).contains("Waiting up to", "of user1, until");
            assertPort(site, "12000");
            jobs.awaitOneMore("wooly", "gpu01");
            jobs.awaitOneMore("wooly", "gpu02");

            site.program().run(List.of("rollback")).expectExit(0);
            assertPort(site, "10000");
            jobs.awaitOneMore("wooly", "gpu02");

            jobs.finishAndCheck();
            assertThat(site.reservations()).isEmpty();
            Await.until(
                    "all nodes are idle", () -> site.sh("ctl", "sinfo -h -o %T").equals("idle"));
        }
    }

    private static void assertPort(Site site, String port) {
        for (String node : List.of("gpu01", "gpu02")) {
            assertThat(site.lab().read(node, SERVER_CONFIG)).contains("tcp::" + port);
        }
    }
}
