package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

@NeedsLab
class LaterChangesIT {

    @Test
    @Thorough
    void aPoolIsLoweredAndRaisedForOneHostWhileAJobRuns() {
        try (Site site = Site.up(SlurmRelease.V22_05)) {
            // With config_overrides Slurm believes its own file, and a reload in the wrong order would go unnoticed.
            site.reconfigure("sed -i -e /config_overrides/d -e 's/CPUs=. RealMemory=[0-9]*/CPUs=2 RealMemory=2500/' "
                    + Site.SLURM_CONF);
            site.apply().expectExit(0);
            String job = site.hold("--nodelist=gpu01", "--gres=woolyai_vram:1000", "--mem=100", Site.OPT_IN);
            site.awaitState(job, "RUNNING");
            site.add("inventory/host_vars/gpu01.yml", "wooly_pool_mib: 80000");
            Result plan = site.run("plan", "--format", "json").expectExit(0);
            assertThat(Site.changes(site.apply("--diff", "--format", "json").expectExit(0)))
                    .containsExactlyInAnyOrderElementsOf(Site.changes(plan));
            assertThat(site.node("gpu01,gpu02", "%G %E"))
                    .isEqualTo("woolyai_vram:80000 none\nwoolyai_vram:" + Site.POOL + " none");

            // The controller is edited although it is outside the limit, and the other copies are caught up later.
            site.apply("-l", "gpu01", "-e", "wooly_pool_mib=120000").expectExit(0);
            assertThat(site.node("gpu01,gpu02", "%G %E"))
                    .isEqualTo("woolyai_vram:120000 none\nwoolyai_vram:" + Site.POOL + " none");
            site.apply().expectExit(0);
            site.assertCopiesAreEqual();
            assertThat(site.state(job)).startsWith("RUNNING");
        }
    }

    @Test
    @Thorough
    void aNewPortWaitsForTheJobsAndThenReachesServerAndClientAlike() {
        try (Site site = Site.applied(SlurmRelease.V24_11)) {
            site.awaitState(
                    site.hold("--nodelist=gpu01", "--gres=woolyai_vram:1000", "--mem=100", Site.OPT_IN), "RUNNING");
            String server = site.sh("gpu01", "docker inspect -f {{.Id}} woolyai-server");
            site.add("inventory/group_vars/all.yml", "wooly_port: 12000\nwooly_client_dir: /opt/wooly/lib");

            assertThat(site.apply().expectExit(3).stdout()).contains("Jobs hold 1000 of woolyai_vram");
            assertThat(site.sh("gpu01", "docker inspect -f {{.Id}} woolyai-server"))
                    .isEqualTo(server);
            assertThat(site.lab().read("gpu01", Site.CLIENT_CONFIG)).contains("PORT = 10000");
            assertThat(site.lab().read("gpu02", Site.CLIENT_CONFIG)).contains("PORT = 12000");
            assertThat(site.srun("--nodelist=gpu01", "--gres=woolyai_vram:1", "--mem=100", Site.OPT_IN, "hostname")
                            .text())
                    .isEqualTo("gpu01");

            site.cancelJobs();
            site.apply().expectExit(0);
            assertThat(site.lab().read("gpu01", Site.CLIENT_CONFIG)).contains("PORT = 12000");
            assertThat(site.srun("--nodelist=gpu01", "--gres=woolyai_vram:1", Site.OPT_IN, "printenv", "LIB_WOOLY_PATH")
                            .text())
                    .isEqualTo("/opt/wooly/lib");
            site.run("drift").expectExit(0);
        }
    }

    @ParameterizedTest
    @MethodSource(SlurmRelease.NEW_AT_LEAST)
    @Thorough
    void aPulledImageStaysPinnedWhenItsTagMovesUntilAnUpgradeIsAskedFor(SlurmRelease slurm) {
        try (Site site = Site.up(slurm)) {
            String image = "ctl:5000/" + Lab.SERVER_IMAGE;
            site.add("inventory/group_vars/wooly_nodes.yml", "wooly_server_archive:\nwooly_server_image: " + image);
            assertThat(site.apply().expectExit(1).stdout()).contains("could not pull", "wooly_server_archive");

            site.lab().upload(Path.of("server-image.tar"), "ctl", "/srv/image.tar");
            site.sh(
                    "ctl",
                    "systemctl start docker-registry && docker load -i /srv/image.tar && docker tag " + Lab.SERVER_IMAGE
                            + " " + image);
            Await.until(
                    "the registry takes the image",
                    () -> site.lab().exec("ctl", "docker", "push", image).exitCode() == 0);
            site.apply().expectExit(0);
            String running = "docker inspect -f {{.Image}} woolyai-server";
            String first = site.sh("gpu01", running);

            site.sh(
                    "ctl",
                    "docker commit -m newer $(docker create " + image + " x) " + image + " && docker push " + image);
            site.sh("gpu01", "docker pull " + image + " && systemctl restart woolyai-server");
            Await.until(
                    "the server runs",
                    () -> site.lab()
                            .exec("gpu01", "docker", "logs", "woolyai-server")
                            .output()
                            .contains("listening"));
            site.apply().expectExit(0);
            assertThat(site.sh("gpu01", running)).isEqualTo(first);

            site.apply("-e", "wooly_server_revision=2").expectExit(0);
            assertThat(site.sh("gpu02", running)).isNotEqualTo(first).isEqualTo(site.sh("gpu01", running));
        }
    }
}
