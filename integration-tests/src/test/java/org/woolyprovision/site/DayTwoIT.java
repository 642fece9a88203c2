package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.Running;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

@NeedsLab
@Thorough
class DayTwoIT {
    private static final String SET = "readlink /usr/local/lib/woolyai/current";
    private static final String HAND_MADE = "/usr/local/bin/wooly-by-hand.sh";

    @Test
    void newLibrariesAndANewLicenceRollAsJobsAllowAndBadOnesGoBack() {
        try (Site site = Site.up(SlurmRelease.V24_11);
                Running web = site.lab().start("python3", "-m", "http.server", "--bind", "127.0.0.1", "8080")) {
            site.lab()
                    .run(
                            "sh",
                            "-c",
                            "cp -r client-libraries v1; cp -r v1 v2; echo >>v2/libwooly.so; cp -r v1 v3; cp v3/libpreload_dlopen.so v3/libwooly.so")
                    .expectExit(0);
            site.set("wooly_client_source:\nwooly_client_releases: http://127.0.0.1:8080");
            Await.until(
                    "the downloads are served",
                    () -> site.lab()
                                    .run("bash", "-c", ": </dev/tcp/127.0.0.1/8080")
                                    .exitCode()
                            == 0);
            apply(site, "v1").expectExit(0);
            String first = site.sh("gpu01", SET);

            site.awaitState(
                    site.hold("--nodelist=gpu01", "--gres=woolyai_vram:1000", "--mem=100", Site.OPT_IN), "RUNNING");
            site.write("license.json", "{\"key\": \"lab-licence-secret-renewed\"}");
            apply(site, "v2").expectExit(3);
            assertThat(site.sh("gpu01", SET + "; cat /etc/woolyai/license.json"))
                    .startsWith(first)
                    .doesNotContain("renewed");
            assertThat(site.sh("gpu02", SET + "; cat /etc/woolyai/license.json"))
                    .doesNotContain(first)
                    .contains("renewed");
            site.cancelJobs();
            apply(site, "v2").expectExit(0);
            String second = site.sh("gpu01", SET);
            assertThat(site.sh("gpu01", "cd /usr/local/lib/woolyai; ls -d set-*"))
                    .isEqualTo(second)
                    .isEqualTo(site.sh("gpu02", SET));

            apply(site, "v3").expectExit(1);
            assertThat(List.of("gpu01", "gpu02"))
                    .allSatisfy(host -> assertThat(site.sh(host, SET)).isEqualTo(second));
            site.run("verify", "-e", "wooly_client_release=v2").expectExit(0);

            // As on another admin's machine, after the vendor has replaced a file.
            site.lab().run("sh", "-c", "rm -r cache; echo >>v2/libwooly-13.so").expectExit(0);
            assertThat(apply(site, "v2").expectExit(1).stdout())
                    .contains("libwooly-13.so from http://127.0.0.1:8080/v2 is not the file that it was");
            assertThat(site.sh("gpu01", SET)).isEqualTo(second);
        }
    }

    private static Result apply(Site site, String release) {
        return site.lab()
                .run(
                        "env",
                        "XDG_CACHE_HOME=" + site.lab().site() + "/cache",
                        Path.of(System.getProperty("java.home"), "bin/java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        Lab.CHECKOUT + "/cli/target/wooly-provision.jar",
                        "apply",
                        "site.yml",
                        "-e",
                        "wooly_client_release=" + release);
    }

    @ParameterizedTest
    @MethodSource(SlurmRelease.NEW_AT_LEAST)
    void aClusterThatWasSetUpByHandIsTakenOverAndCanBeGivenBack(SlurmRelease slurm) {
        try (Site site = Site.up(slurm)) {
            setUpByHand(site);
            String server = site.sh("gpu01", "docker inspect -f {{.Id}} woolyai-server");
            assertThat(site.run("plan").expectExit(1).stdout()).contains("wooly_adopt");
            site.set("wooly_adopt: true");

            site.applyAsPlanned();

            assertThat(site.lab().read("gpu01", Site.GRES_CONF))
                    .isEqualTo("NodeName=gpu[01-02] Name=woolyai_vram Count=" + Site.POOL + " Flags=CountOnly\n");
            assertThat(site.lab().read("ctl", Site.SLURM_CONF))
                    .containsOnlyOnce("TaskProlog")
                    .containsOnlyOnce("woolyai_gpu_count_2")
                    .contains("woolyai,");
            assertThat(site.lab().read("gpu01", Site.PROLOG)).doesNotContain(HAND_MADE);
            assertThat(site.sh("gpu01", "docker ps --format '{{.Names}} {{.Labels}}'"))
                    .isEqualTo("woolyai-server wooly-provision=server");
            assertThat(site.lab()
                            .exec("gpu02", "systemctl", "is-enabled", "by-hand")
                            .stdout())
                    .isEqualTo("disabled\n");

            site.lab().provision("rollback").expectExit(0);
            assertThat(
                            site.sh(
                                    "gpu01",
                                    "docker inspect -f '{{.Id}} {{.State.Running}} {{.HostConfig.RestartPolicy.Name}}' woolyai-server"))
                    .isEqualTo(server + " true always");
            assertThat(site.sh("gpu02", "systemctl is-active by-hand")).isEqualTo("active");

            String job = site.hold("--nodelist=gpu01", "--gres=woolyai_vram:1000", "--mem=100", Site.OPT_IN);
            site.awaitState(job, "RUNNING");
            Lab.HOSTS.forEach(host -> site.sh(host, "mkdir -p /etc/lab; touch /etc/lab/adopted"));
            assertThat(site.apply().expectExit(3).stdout()).contains("Jobs hold 1000 of woolyai_vram");
            assertThat(site.sh("gpu01", "docker inspect -f '{{.Id}} {{.State.Running}}' woolyai-server"))
                    .isEqualTo(server + " true");
            assertThat(site.srun(
                                    "--nodelist=gpu01",
                                    "--mem=100",
                                    "--gres=woolyai_vram:5",
                                    Site.OPT_IN,
                                    "printenv",
                                    "WOOLYAI_RESERVED_VRAM_MIB")
                            .text())
                    .isEqualTo("5");
        }
    }

    /** gpu01 has the guide's plain container, and gpu02 a unit around it. */
    private static void setUpByHand(Site site) {
        String run =
                "--name woolyai-server --gpus all --network=host --entrypoint /usr/local/bin/server-entrypoint.bash"
                        + " -v /srv/server.toml:/home/automation/.wooly/config:ro -v /srv/license.json:/home/automation/.wooly/license.json:ro "
                        + Lab.SERVER_IMAGE;
        for (String host : List.of("gpu01", "gpu02")) {
            site.lab()
                    .bring(
                            host,
                            site.lab().site().toString(),
                            "/srv",
                            "license.json",
                            "server-image.tar",
                            "client-libraries");
            site.sh(
                    host,
                    "docker load -i /srv/server-image.tar; mv /srv/client-libraries /usr/local/lib/woolyai; echo 'Name=woolyai_vram Count=120000' >"
                            + Site.GRES_CONF);
            site.lab().write(host, "/srv/server.toml", "[SERVER]\nLISTEN_ADDR = tcp::10000\n");
            site.lab().write(host, Site.CLIENT_CONFIG, "ADDRESS = 127.0.0.1\nPORT = 10000\nSSL = DISABLE\n");
        }
        site.sh("gpu01", "docker run -d --restart=always " + run);
        site.lab()
                .write(
                        "gpu02",
                        "/etc/systemd/system/by-hand.service",
                        "[Service]\nExecStart=/usr/bin/docker run --rm " + run
                                + "\nRestart=always\n[Install]\nWantedBy=multi-user.target\n");
        site.sh("gpu02", "systemctl enable --now by-hand");
        Lab.HOSTS.forEach(host -> site.lab()
                .upload(
                        Lab.CHECKOUT.resolve(
                                "integration-tests/src/test/resources/org/woolyprovision/site/hand-made-prolog.sh"),
                        host,
                        HAND_MADE));
        site.reconfigure("chmod 755 " + HAND_MADE + "; sed -i -e '/^ClusterName/a GresTypes=woolyai_vram\\nTaskProlog="
                + HAND_MADE
                + "' -e '/^NodeName=gpu/s/State/Gres=woolyai_vram:120000 Feature=woolyai,woolyai_gpu_count_2 &/' "
                + Site.SLURM_CONF);
    }
}
