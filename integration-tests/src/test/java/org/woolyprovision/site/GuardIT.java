package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** The GPUs and WoolyAI's binaries are stand-ins. */
@NeedsLab
@ParameterizedClass
@MethodSource(SlurmRelease.OLD_AT_LEAST)
class GuardIT extends AppliedSite {
    private static final String[] HOLD_ONE = {
        "-e", "wooly_on_busy=hold wooly_hold_nodes=1 wooly_hold_wait=0 wooly_port=12000"
    };

    private static String poolJob(String node, long mib, int minutes) {
        String job = site.hold("--nodelist=" + node, "--gres=woolyai_vram:" + mib, "--mem=100", "--time=" + minutes);
        site.awaitState(job, "RUNNING");
        return job;
    }

    private static String server(String node) {
        return site.sh(
                node,
                "systemctl show -p InvocationID woolyai-server; sha256sum /etc/woolyai/* " + Site.CLIENT_CONFIG + " "
                        + Site.PRELOAD);
    }

    private static void rollBack() {
        site.program().run(List.of("rollback")).expectExit(0);
    }

    @Test
    @Thorough
    void holdReservesTheNodeThatIsFreeSoonestAndRepeatedAppliesFinish() {
        String week = poolJob("gpu01", 1000, 7 * 24 * 60);
        String hour = poolJob("gpu02", 1000, 60);
        site.sh("ctl", "scontrol update NodeName=gpu01 State=DRAIN Reason='fan swap'");
        String before = server("gpu01") + server("gpu02");

        assertThat(site.run("plan", HOLD_ONE).expectExit(3).stdout())
                .contains(
                        "restart woolyai-server.service",
                        "job " + week + " of user1, until",
                        "job " + hour + " of user1, until");
        assertThat(site.reservations()).isEmpty();
        site.apply(HOLD_ONE).expectExit(3);
        assertThat(server("gpu01") + server("gpu02")).isEqualTo(before);
        assertThat(site.reservations()).containsExactly("wooly-wait gpu02");

        String next = site.hold("--nodelist=gpu02", "--gres=woolyai_vram:1000", "--mem=100");
        site.sh("ctl", "scancel " + hour);
        site.awaitState(hour, "CANCELLED");
        site.awaitState(next, "PENDING ReqNodeNotAvail");
        assertThat(site.apply(HOLD_ONE).expectExit(3).stdout()).contains("gpu02: verified");
        assertThat(site.reservations()).containsExactly("wooly-wait gpu01");
        site.awaitState(next, "RUNNING");
        assertThat(site.state(week)).startsWith("RUNNING");

        // The rollback waits for jobs as the apply did.
        assertThat(site.program().run(List.of("rollback")).expectExit(3).stdout())
                .contains("job " + next + " of user1, with no time limit");
        assertThat(site.lab().read("gpu02", Site.CLIENT_CONFIG)).contains("PORT = 12000");
        site.sh("ctl", "scancel " + next);
        site.awaitState(next, "CANCELLED");
        rollBack();

        // The change is off, so its hold ends too.
        site.apply().expectExit(0);
        assertThat(site.reservations()).isEmpty();
        assertThat(site.node("gpu01", "%T %E")).isEqualTo("draining fan swap");
        site.sh("ctl", "scontrol update NodeName=gpu01 State=RESUME");
    }

    @Test
    void aJobThatIsStillEndingAndSomeoneElsesGpuContainerAreInTheWay() {
        String job = site.lab()
                .asUser(
                        "ctl",
                        "sbatch",
                        "--parsable",
                        "--output=/tmp/ending",
                        "--nodelist=gpu01",
                        "--gres=woolyai_vram:1000",
                        "--mem=100",
                        "--wrap=trap '' TERM; echo begun; until [ -e /tmp/saved ]; do sleep 0.2; done")
                .text();
        Await.until(
                "the job has begun",
                () -> site.lab().exec("gpu01", "test", "-s", "/tmp/ending").exitCode() == 0);
        site.sh(
                "gpu02",
                "docker run -d --name theirs --network none --gpus all --entrypoint sleep " + Lab.SERVER_IMAGE
                        + " 1000");
        site.sh("gpu02", "systemctl disable woolyai-server");
        site.sh("ctl", "scancel " + job);

        assertThat(site.apply("-e", "wooly_port=12000").expectExit(3).stdout())
                .contains("Job " + job + " of user1 is still ending", "from the running containers theirs");

        site.sh("gpu01", "touch /tmp/saved");
        site.sh("gpu02", "docker rm -f theirs && systemctl enable woolyai-server");
    }

    @Test
    void aPoolDoesNotShrinkBelowItsUseUnlessForced() {
        String job = poolJob("gpu01", 100_000, 60);

        assertThat(site.apply("-e", "wooly_pool_mib=90000").expectExit(3).stdout())
                .contains("and only 90000 would be left");
        assertThat(site.node("gpu01,gpu02", "%G")).isEqualTo("woolyai_vram:" + Site.POOL + "\nwoolyai_vram:90000");

        assertThat(site.apply("-e", "wooly_pool_mib=90000 wooly_on_busy=force wooly_sanity_wait=1")
                        .expectExit(3)
                        .stdout())
                .contains("wooly_on_busy is force");
        assertThat(site.node("gpu01", "%G")).isEqualTo("woolyai_vram:90000");
        assertThat(site.state(job)).startsWith("RUNNING");

        site.apply().expectExit(0);
        assertThat(site.reservations()).isEmpty();
    }

    @Test
    @Thorough
    void holdMakesRoomForASanityJobThatAFullQueueKeepsOut() {
        String[] flags = {"-e", "wooly_on_busy=hold wooly_sanity_wait=1 wooly_port=12000", "-l", "gpu01"};
        String running = site.hold("--nodelist=gpu01", "--mem=0");
        site.awaitState(running, "RUNNING");
        String next = site.hold("--nodelist=gpu01", "--mem=0");

        site.apply(flags).expectExit(3);
        assertThat(site.reservations()).containsExactly("wooly-wait gpu01");
        site.sh("ctl", "scancel " + running);
        site.awaitState(running, "CANCELLED");

        assertThat(site.apply("-e", "wooly_port=12000", "-l", "gpu01")
                        .expectExit(0)
                        .stdout())
                .contains("gpu01: verified");
        site.awaitState(next, "RUNNING");
        site.cancelJobs();
        site.apply().expectExit(0);
    }

    @Test
    void aCanaryWithBadLibrariesIsPutBackAndTheRestAreNotBegun() {
        String before = server("gpu01") + server("gpu02");
        site.lab()
                .run("sh", "-c", "cp -r client-libraries bad && cp bad/libpreload_dlopen.so bad/libwooly.so")
                .expectExit(0);

        assertThat(site.apply("-e", "wooly_client_source=bad").expectExit(1).stdout())
                .contains("the server does not pass its trial", "gpu02: not begun, since the change failed on gpu01");
        assertThat(server("gpu01") + server("gpu02")).isEqualTo(before);
        assertThat(site.reservations()).isEmpty();
        site.run("drift").expectExit(0);
    }

    @Test
    void aNodeThatFailsEvenWhenPutBackTakesNoJobsUntilAnApplySucceeds() {
        site.sh("gpu01", "touch /etc/lab/wrong-sums");
        assertThat(site.apply("-e", "wooly_port=12000").expectExit(1).stdout()).contains("not known to work");
        assertThat(site.reservations()).containsExactly("wooly-failed gpu01");

        site.apply().expectExit(1);
        assertThat(site.reservations()).containsExactly("wooly-failed gpu01");

        site.sh("gpu01", "rm /etc/lab/wrong-sums");
        site.apply().expectExit(0);
        assertThat(site.reservations()).isEmpty();
    }
}
