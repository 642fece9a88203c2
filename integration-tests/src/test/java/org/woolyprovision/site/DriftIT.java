package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** Each test tampers with several things at once, and leaves the shared cluster as it found it. */
@NeedsLab
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DriftIT {
    private static final Pattern FINDING = Pattern.compile("(?m)^(CRITICAL|HIGH|MEDIUM|LOW|INFO) (.*)\n  ([a-z ]+):");
    private static final Pattern PINNED = Pattern.compile("pinned-[0-9a-f]+");
    private static final String SERVER_CONFIG = "/etc/woolyai/woolyai-server-config.toml";
    private static final String UNIT = "/etc/systemd/system/woolyai-server.service";
    private static final String LIBRARY = "/usr/local/lib/woolyai/libwooly.so";
    private static final String PROFILE = "/etc/lab/gpu-profile";

    private Site site;

    @BeforeAll
    void boot() {
        site = Site.applied(SlurmRelease.V24_11);
    }

    @AfterAll
    void tearDown() {
        if (site != null) {
            site.close();
        }
    }

    @Test
    void editedFilesAndADeadServerAreFoundAndMended() {
        // So that drift meets the server between two tries, and not during one.
        String pause = "/run/systemd/system/woolyai-server.service.d";
        site.sh(
                "gpu02",
                "mkdir " + pause + " && printf '[Service]\\nRestartSec=1h\\n' >" + pause
                        + "/pause.conf && systemctl daemon-reload");
        site.sh(
                "gpu01",
                "echo '# a note' >>" + SERVER_CONFIG + " && chmod 755 /etc/woolyai && chmod -x " + Site.PROLOG);
        site.sh(
                "gpu01",
                "rm " + Site.PRELOAD + " && echo x >>" + LIBRARY + " && systemctl disable --now woolyai-server");
        site.sh("gpu02", "sed -i s/10000/443/ " + Site.CLIENT_CONFIG + " && sed -i s/always/on-failure/ " + UNIT);
        site.sh("gpu02", "echo expired >/etc/woolyai/license.json && systemctl restart woolyai-server");
        site.sh("cpu01", "rm " + Site.PROLOG + " && sed -i /^TaskProlog/d " + Site.SLURM_CONF);
        site.sh("ctl", "rm " + Site.GRES_CONF);
        Await.until(
                "the server has crashed",
                () -> site.sh("gpu02", "systemctl show -p SubState --value woolyai-server")
                        .startsWith("auto-restart"));
        Map<String, String> tampered = site.files();

        Result drift = site.run("drift").expectExit(2);

        assertThat(findings(drift))
                .containsExactlyInAnyOrder(
                        "CRITICAL changed on the host, gpu01: " + Site.PROLOG,
                        "CRITICAL changed on the host, cpu01: " + Site.PROLOG,
                        "HIGH changed on the host, gpu01: " + Site.PRELOAD,
                        "HIGH changed on the host, gpu01: " + LIBRARY,
                        "HIGH changed on the host, ctl: " + Site.GRES_CONF,
                        "HIGH running state, gpu01: enable woolyai-server.service",
                        "HIGH running state, gpu01: start woolyai-server.service",
                        "HIGH running state, gpu02: restart woolyai-server.service",
                        "MEDIUM changed on the host, gpu01: /etc/woolyai",
                        "MEDIUM changed on the host, gpu02: /etc/woolyai/license.json",
                        "MEDIUM changed on the host, gpu02: " + UNIT,
                        "MEDIUM changed on the host, gpu02: " + Site.CLIENT_CONFIG,
                        "MEDIUM changed on the host, cpu01: " + Site.SLURM_CONF,
                        "LOW changed on the host, gpu01: " + SERVER_CONFIG);
        assertThat(drift.stdout()).contains("keeps crashing", "-PORT = 443", "+PORT = 10000");
        assertThat(site.files()).isEqualTo(tampered);
        site.sh("gpu02", "rm -r " + pause);
        site.apply().expectExit(0);
        assertClean(site);
    }

    @Test
    void daemonsThatRunOnOtherThingsThanTheFilesSayAreFoundAndMended() {
        site.sh(
                "gpu01",
                "docker commit woolyai-server $(docker inspect -f {{.Config.Image}} woolyai-server)"
                        + " && systemctl restart woolyai-server");
        startOnAnEdit(site, "gpu02", "woolyai-server", SERVER_CONFIG, "s/10000/10001/", () -> awaitServer("gpu02"));
        awaitServer("gpu01");

        slurmForgetsThePoolAndIsMended(
                site,
                "HIGH running state, gpu01: give the name localhost/woolyai-server:pinned back to its image",
                "HIGH running state, gpu01: the server's image",
                "HIGH running state, gpu02: the server's loaded files");
    }

    @Test
    @Thorough
    void olderSlurmIsMendedByRestartsAndIsContentWithAnAdminsReconfigure() {
        try (Site older = Site.applied(SlurmRelease.V22_05)) {
            slurmForgetsThePoolAndIsMended(older);

            Lab.HOSTS.forEach(host -> older.sh(host, "echo MinJobAge=600 >>" + Site.SLURM_CONF));
            older.sh("ctl", "scontrol reconfigure");
            assertClean(older);
        }
    }

    @Test
    void aRestartWaitsForTheJobsAndStaysOwed() {
        startOnAnEdit(site, "gpu01", "woolyai-server", SERVER_CONFIG, "$a X = 1", () -> awaitServer("gpu01"));
        String job = site.hold("--nodelist=gpu01", "--gres=woolyai_vram:1000", Site.OPT_IN);
        site.awaitState(job, "RUNNING");
        assertThat(site.apply("-l", "gpu01").expectExit(3).stdout()).contains("Jobs hold 1000 of woolyai_vram");
        assertThat(site.state(job)).startsWith("RUNNING");

        site.cancelJobs();
        site.sh("gpu01", "systemctl restart woolyai-server");
        assertThat(findings(site.run("drift", "-l", "gpu01").expectExit(2)))
                .containsExactly("MEDIUM still owed, gpu01: Restart the server");
        site.apply("-l", "gpu01").expectExit(0);
        assertClean(site, "-l", "gpu01");
    }

    @Test
    void whatApplyCannotMendIsDriftAndHidesNothingElse() throws IOException {
        Path inventory = site.lab().site().resolve("inventory/hosts.yml");
        String everyHost = Files.readString(inventory);
        try {
            Files.writeString(inventory, everyHost.replace("cpu01:", ""));
            site.lab().write("gpu01", PROFILE, "h100x1\n");
            site.lab().write("gpu02", PROFILE, "mismatch\n");
            site.sh("gpu02", "chmod 700 " + LIBRARY);

            Result drift = site.run("drift").expectExit(2);

            assertThat(findings(drift))
                    .containsExactlyInAnyOrder(
                            "HIGH failed check, gpu01: the GPUs",
                            "HIGH failed check, gpu02: the GPUs",
                            "HIGH failed check, cpu01: the task prolog",
                            "HIGH changed on the host, gpu02: " + LIBRARY);
            assertThat(drift.stdout()).contains("sees 1 of the node's 2 GPUs", "differ in version");

            site.lab().write("gpu02", PROFILE, "h100x2\n");
            assertThat(site.apply().expectExit(1).stdout()).contains("wooly_gpu_count");
            assertThat(site.node("gpu01", "%G")).isEqualTo("woolyai_vram:" + Site.POOL);
            assertThat(site.run("plan", "-l", "gpu01", "-e", "wooly_gpu_count=1")
                            .expectExit(0)
                            .stdout())
                    .contains("woolyai_vram:" + (81_559 - 2048));
        } finally {
            Files.writeString(inventory, everyHost);
            List.of("gpu01", "gpu02").forEach(host -> site.lab().write(host, PROFILE, "h100x2\n"));
        }
    }

    @Test
    void anUnreadEditThatWouldEndJobsIsLeftToTheAdmin() {
        String conf = site.lab().read("ctl", Site.SLURM_CONF);
        String job = site.hold("--nodelist=cpu01");
        site.awaitState(job, "RUNNING");
        try {
            site.lab().write("ctl", Site.SLURM_CONF, conf.replace("PartitionName=main", "PartitionName=other"));

            assertThat(findings(site.run("drift", "-l", "ctl").expectExit(2)))
                    .containsExactly("MEDIUM failed check, ctl: slurmctld's loaded files");
            assertThat(site.apply("-l", "ctl").expectExit(0).stdout()).contains("would take away main");
            assertThat(site.apply("-l", "gpu01", "-e", "wooly_pool_mib=1000")
                            .expectExit(1)
                            .stdout())
                    .contains("would take away main");
            assertThat(site.state(job)).startsWith("RUNNING");
        } finally {
            site.lab().write("ctl", Site.SLURM_CONF, conf);
            site.cancelJobs();
        }
    }

    @Test
    void anUnreachableNodeAlarmsUnlessSlurmHasItAsDown() {
        try {
            site.sh("gpu02", "systemctl stop ssh");
            assertThat(findings(site.run("drift").expectExit(3)))
                    .containsExactly("HIGH unreachable, gpu02: connection");

            site.sh("gpu02", "systemctl stop slurmd");
            site.markDown("gpu02", "fans");
            assertThat(site.run("drift").expectExit(0).stdout()).contains("Down as expected: gpu02", "fans");
            site.run("drift", "-l", "gpu02").expectExit(0);
        } finally {
            site.sh("gpu02", "systemctl start ssh slurmd");
            site.sh("ctl", "scontrol update NodeName=gpu02 State=RESUME || true");
        }
        Await.until("gpu02 is idle", () -> site.node("gpu02", "%T").equals("idle"));
    }

    private static void slurmForgetsThePoolAndIsMended(Site site, String... otherFindings) {
        String job = site.hold("--nodelist=cpu01");
        site.awaitState(job, "RUNNING");
        startOnAnEdit(
                site,
                "ctl",
                "slurmctld",
                Site.SLURM_CONF,
                "s/ Gres=[^ ]*//",
                () -> Await.until(
                        "the pool is gone", () -> site.node("gpu01", "%G").equals("(null)")));
        startOnAnEdit(
                site,
                "cpu01",
                "slurmd",
                Site.SLURM_CONF,
                "/^TaskProlog/d",
                () -> Await.until(
                        "slurmd answers",
                        () -> site.lab()
                                .exec("cpu01", "scontrol", "show", "slurmd")
                                .stdout()
                                .contains("Slurmd PID")));

        assertThat(findings(site.run("drift").expectExit(2)))
                .hasSize(3 + otherFindings.length)
                .containsAll(List.of(otherFindings))
                .contains(
                        "HIGH running state, gpu[01-02]: the controller's pool",
                        "MEDIUM running state, ctl: slurmctld's loaded files",
                        "MEDIUM running state, cpu01: slurmd's loaded files");

        Result plan = site.run("plan", "--format", "json").expectExit(0);
        assertThat(Site.changes(site.apply("--diff", "--format", "json").expectExit(0)))
                .containsExactlyInAnyOrderElementsOf(Site.changes(plan));
        assertClean(site);
        assertThat(site.state(job)).startsWith("RUNNING");
        site.cancelJobs();
    }

    /** Leaves the file as it was, and the daemon running on the edited one. */
    private static void startOnAnEdit(Site site, String host, String unit, String file, String edit, Runnable await) {
        site.sh(
                host,
                "cp -p " + file + " /root/kept && sed -i '" + edit + "' " + file + " && systemctl restart " + unit);
        await.run();
        site.sh(host, "cp -p /root/kept " + file);
    }

    private void awaitServer(String host) {
        Await.until(
                "the server is ready",
                () -> site.lab()
                        .exec(host, "docker", "logs", "woolyai-server")
                        .output()
                        .contains("listening"));
    }

    private static void assertClean(Site site, String... flags) {
        Result drift = site.run("drift", flags).expectExit(0);
        assertThat(drift.stdout()).startsWith("No drift");
    }

    private static List<String> findings(Result drift) {
        return FINDING.matcher(PINNED.matcher(drift.stdout()).replaceAll("pinned"))
                .results()
                .map(found -> found.group(1) + " " + found.group(3) + ", "
                        + found.group(2).replaceFirst("/set-\\w+", ""))
                .toList();
    }
}
