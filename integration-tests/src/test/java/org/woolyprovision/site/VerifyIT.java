package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;

@NeedsLab
@ParameterizedClass(name = "Slurm {0}")
@EnumSource(value = SlurmRelease.class, names = "V22_05")
class VerifyIT extends AppliedSite {

    @Test
    void verifyAlwaysSubmitsAJobAndLeavesNothingBehind() {
        assertThat(Site.changes(
                        site.lab().provision("verify", "--format", "json").expectExit(0)))
                .extracting(change -> change.host() + ": " + change.subject())
                .containsExactly("gpu01: run the sanity job", "gpu02: run the sanity job");
        assertThat(site.sh("gpu01", "ls --hide=woolyai-server /run /tmp")).doesNotContain("wooly");
        assertThat(site.sh("ctl", "squeue -h -t all -n wooly-sanity -S i -o %u | tail -n 2 | sort -u"))
                .isEqualTo("user1");
    }

    @Test
    void aWrongSumFailsAndStaysOwed() {
        site.sh("gpu01", "touch /etc/lab/wrong-sums");
        assertThat(site.run("verify", "-l", "gpu01").expectExit(1).stdout()).contains("element 999 of the float32 sum");
        site.sh("gpu01", "rm /etc/lab/wrong-sums");
        assertThat(Site.changes(site.apply("--format", "json").expectExit(0)))
                .extracting(Site.Change::host)
                .containsExactly("gpu01");
    }

    @Test
    void aJobThatStaysQueuedIsCancelledAndOwedToTheNextApply() {
        String full = site.hold("--nodelist=gpu01", "--exclusive");
        site.awaitState(full, "RUNNING");
        Result queued = site.run("verify", "-e", "wooly_sanity_wait=3").expectExit(3);
        assertThat(queued.stdout()).contains("still queued");
        assertThat(site.sh("ctl", "squeue -h -o %i")).isEqualTo(full);
        site.run("drift").expectExit(3);

        site.cancelJobs();
        assertThat(Site.changes(site.apply("--format", "json").expectExit(0)))
                .extracting(change -> change.host() + ": " + change.subject())
                .containsExactly("gpu01: run the sanity job");
        site.run("drift").expectExit(0);
    }

    @Test
    void theJobsUserAndPartitionAreSettings() {
        assertThat(site.run("verify", "-l", "gpu01", "-e", "wooly_sanity_partition=nowhere")
                        .expectExit(1)
                        .stdout())
                .contains("nowhere", "wooly_sanity_partition");
        assertThat(site.run("verify", "-l", "gpu01", "-e", "wooly_sanity_user=ghost")
                        .expectExit(1)
                        .stdout())
                .contains("ghost does not exist");
        site.run("verify", "-l", "gpu01", "-e", "{wooly_sanity_user: null, wooly_sanity_account: physics}")
                .expectExit(0);
        assertThat(site.sh("ctl", "squeue -h -t all -u admin -o '%j %a'")).isEqualTo("wooly-sanity physics");
    }

    @Test
    void theServerComesBackAfterAReboot() {
        site.lab().reboot("gpu02");
        Await.until(
                "the server is ready",
                () -> site.lab()
                        .exec("gpu02", "docker", "logs", "woolyai-server")
                        .output()
                        .contains("server listening on"));
        site.run("verify").expectExit(0);
        site.run("drift").expectExit(0);
    }
}
