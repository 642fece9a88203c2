package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Layout;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** No job reaches a node that lacks the task prolog. */
@NeedsLab
class DownNodesIT {
    private static final String MOVED = "wooly_prolog_path=/opt/prologs/wooly.sh";

    @Test
    @Thorough
    void aWoolyNodeThatIsDownIsHeldUntilItIsCaughtUpAndAgainOnlyIfItMissesAMove() {
        try (Site site = Site.up(SlurmRelease.V24_11)) {
            site.powerOff("gpu02", "fans");
            assertThat(site.run("plan").stdout()).contains("hold gpu02 in a reservation");
            assertThat(held(site)).isEmpty();
            assertThat(site.apply().expectExit(3).stdout()).contains("gpu02: held", "Apply again");
            assertThat(site.sh("ctl", "scontrol -o show reservation")).contains("Duration=18250-");
            site.run("drift").expectExit(0);

            site.lab().reboot("gpu02");
            Await.until("gpu02 is back", () -> site.node("gpu02", "%T").matches("idle|maint|reserved"));
            String job = site.hold("--nodelist=gpu02", "--mem=100");
            site.awaitState(job, "PENDING ReqNodeNotAvail");
            assertThat(site.run("drift", "-l", "ctl").expectExit(2).stdout()).contains("gpu02: the hold on the node");

            site.apply("-l", "gpu02").expectExit(0);
            site.awaitState(job, "RUNNING");
            assertThat(held(site)).isEmpty();
            assertThat(site.node("gpu02", "%T %G")).isEqualTo("mixed woolyai_vram:" + Site.POOL);
            site.cancelJobs();

            site.powerOff("gpu02", "fans");
            site.apply().expectExit(3);
            assertThat(held(site)).isEmpty();
            Result move = site.apply("-e", MOVED).expectExit(3);
            assertThat(held(site)).containsExactly("gpu02");
            assertThat(site.lab().read("cpu01", "/opt/prologs/wooly.sh")).contains("site_prolog=''");
            rollBack(site);
            assertThat(held(site)).as(move.stdout()).isEmpty();
        }
    }

    @Test
    void nodesThatWouldReadTheControllersFileAreHeldByTheirSlurmNamesUntilARollbackHasUnnamedTheProlog() {
        try (Site site = Site.up(SlurmRelease.V22_05, Layout.HYPERPOD)) {
            String node = Layout.HYPERPOD.nodeName("cpu01");
            site.add("inventory/host_vars/cpu01.yml", "ansible_host: 192.0.2.21");
            String job = site.hold("--nodelist=" + node, "--mem=100");
            site.awaitState(job, "RUNNING");
            site.sh("cpu01", "systemctl stop ssh");
            Map<String, String> before = site.files();
            assertThat(site.apply().expectExit(1).stdout()).contains(node + ": out of this run's reach, with running");
            assertThat(site.files()).isEqualTo(before);

            site.cancelJobs();
            site.apply().expectExit(3);
            assertThat(held(site)).containsExactly(node);
            site.lab().reboot("cpu01");
            String waiting = site.hold("--nodelist=" + node, "--mem=100");
            site.awaitState(waiting, "PENDING ReqNodeNotAvail");

            assertThat(site.program().run(List.of("rollback")).expectExit(0).stdout())
                    .containsSubsequence("restart slurmctld", "release " + node);
            site.awaitState(waiting, "RUNNING");
            site.srun("--nodelist=" + node, "--mem=100", "true").expectExit(0);
        }
    }

    @Test
    @Thorough
    void aNodeOutsideTheRunStopsItAndEachWayOutWorks() {
        try (Site site = Site.up(SlurmRelease.V24_11, Layout.SHARED)) {
            site.sh("ctl", """
                    printf '#!/bin/sh\\necho export SITE=yes\\n' >/etc/slurm/site.sh && chmod 755 /etc/slurm/site.sh
                    printf '%s\\n' TaskProlog=/etc/slurm/site.sh 'NodeName=spare State=FUTURE' >>/etc/slurm/slurm.conf""");
            assertThat(site.apply("-l", "gpu01").expectExit(1).stdout())
                    .contains("cpu01,gpu02: up, but outside", "spare: powered off or FUTURE")
                    .contains("wooly_prolog_shared", "wooly_injection", "wooly_prolog_allow_gaps");
            assertThat(site.run("plan", "-l", "gpu01", "-e", "wooly_prolog_allow_gaps=true")
                            .expectExit(0)
                            .stdout())
                    .contains("+TaskProlog=" + Site.PROLOG)
                    .doesNotContain("in a reservation, for lack");

            assertThat(site.apply("-l", "gpu01", "-e", "wooly_injection=none")
                            .expectExit(1)
                            .stdout())
                    .contains("WOOLYAI_CLIENT_CONFIG is \"\"", "your site must set these variables");
            assertThat(site.sh("gpu01", "ls /usr/local/bin; scontrol show config | grep TaskProlog"))
                    .doesNotContain("woolyai")
                    .contains("site.sh");

            site.add("inventory/group_vars/all.yml", "wooly_prolog_shared: true");
            site.add("inventory/group_vars/all.yml", "wooly_prolog_path: /etc/slurm/wooly/site.sh");
            site.apply("-l", "gpu01").expectExit(0);
            assertThat(site.srun("--nodelist=cpu01", "printenv", "SITE").text()).isEqualTo("yes");
            assertThat(site.srun("--gres=woolyai_vram:9", Site.OPT_IN, "printenv", "SITE", "WOOLYAI_RESERVED_VRAM_MIB")
                            .text())
                    .isEqualTo("yes\n9");
            assertThat(held(site)).isEmpty();
            site.run("drift", "-l", "gpu01").expectExit(0);
        }
    }

    private static List<String> held(Site site) {
        return site.sh("ctl", "scontrol -o show reservation")
                .lines()
                .filter(line -> line.startsWith("ReservationName=wooly-behind-"))
                .map(line -> line.replaceFirst(".*? Nodes=(\\S+) .*", "$1"))
                .toList();
    }

    /** A host is out of reach, so the run has to be named. */
    private static Result rollBack(Site site) {
        String run = site.sh("ctl", "ls /var/lib/wooly-provision/runs | tail -n 1");
        return site.program().run(List.of("rollback", run)).expectExit(3);
    }
}
