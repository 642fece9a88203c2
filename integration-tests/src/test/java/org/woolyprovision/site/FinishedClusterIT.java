package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.woolyprovision.site.Site.OPT_IN;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.cli.schedule.Launch;
import org.woolyprovision.cli.schedule.Schedule;
import org.woolyprovision.cli.schedule.Scope;
import org.woolyprovision.cli.schedule.UnitText;
import org.woolyprovision.engine.testing.AwkwardText;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;

@NeedsLab
@ParameterizedClass(name = "Slurm {0}")
@MethodSource(SlurmRelease.NEW_AT_LEAST)
class FinishedClusterIT extends AppliedSite {
    private static final String RESERVED = "WOOLYAI_RESERVED_VRAM_MIB";

    @ParameterizedTest
    @CsvSource({"woolyai_vram:40K, 40960", "woolyai_vram:40000, 40000", "woolyai_vram, 1"})
    void aJobSeesItsAllocationInMebibytes(String request, String expected) {
        assertThat(site.srun("--gres=" + request, OPT_IN, "printenv", RESERVED).text())
                .isEqualTo(expected);
    }

    @Test
    void aTwoNodeJobSeesItsShareOfEachNodeAndNotTheTotal() {
        assertThat(site.srun("--nodes=2", "--gres=woolyai_vram:30000", OPT_IN, "printenv", RESERVED)
                        .text())
                .isEqualTo("30000\n30000");
    }

    @Test
    void theVariablesNameWhatWasInstalled() {
        Result job = site.srun(
                "--gres=woolyai_vram:1",
                OPT_IN,
                "sh",
                "-c",
                "ls $LD_PRELOAD $LIB_WOOLY_PATH/libwooly.so >/dev/null && cat $WOOLYAI_CLIENT_CONFIG");
        assertThat(job.text().lines()).contains("PORT = 10000", "GPUS = 0,1");
        assertThat(site.lab().read("gpu01", "/etc/woolyai/woolyai-server-config.toml"))
                .contains("LISTEN_ADDR = tcp::10000");
    }

    @Test
    void aJobThatDidNotOptInSeesNoWoolyVariable() {
        assertThat(site.srun("--gres=woolyai_vram:1000", "env").text())
                .contains("SLURM_JOB_ID")
                .doesNotContain("WOOLY", "LD_PRELOAD");
    }

    @Test
    void aJobOnACpuNodeStillRuns() {
        assertThat(site.srun("--nodelist=cpu01", "hostname").text()).isEqualTo("cpu01");
    }

    @Test
    void aJobThatOptsInWithNoAllocationFailsAndItsOwnerCanReadWhy() {
        Result job = site.lab()
                .asUser(
                        "ctl",
                        "sbatch",
                        "--wait",
                        "--nodelist=gpu01",
                        OPT_IN,
                        "--output=/tmp/refused.out",
                        "--wrap=echo started");
        assertThat(job.exitCode()).isNotZero();
        assertThat(site.lab().asUser("gpu01", "cat", "/tmp/refused.out").text())
                .contains("has no woolyai_vram on gpu01", "--gres=woolyai_vram:")
                .doesNotContain("started");
        Result step = site.srun("--nodelist=cpu01", OPT_IN, "echo", "started");
        assertThat(step.exitCode()).isNotZero();
        assertThat(step.output()).contains("has no woolyai_vram on cpu01").doesNotContain("started");
        assertThat(site.node("gpu01,cpu01", "%E")).isEqualTo("none\nnone");
    }

    @Test
    void theReservationComesFromSlurmWhateverTheUserSays() {
        String imitation = "--comment=x\n     Nodes=gpu01 CPU_IDs=0 Mem=1 GRES=woolyai_vram(CNT:99999)";
        assertThat(site.srun(
                                "--nodelist=gpu01",
                                "--gres=woolyai_vram:500",
                                imitation,
                                OPT_IN + "," + RESERVED + "=99999",
                                "printenv",
                                RESERVED)
                        .text())
                .isEqualTo("500");
    }

    @Test
    void theUsersPreloadIsKeptAndOursIsAddedOnceAcrossSteps() {
        site.lab()
                .asUser(
                        "ctl",
                        "env",
                        "USE_WOOLY=1",
                        "LD_PRELOAD=libm.so.6",
                        "sbatch",
                        "--wait",
                        "--nodelist=gpu01",
                        "--gres=woolyai_vram:1",
                        "--output=/tmp/preload.out",
                        "--wrap=printenv LD_PRELOAD; srun printenv LD_PRELOAD")
                .expectExit(0);
        assertThat(site.lab().read("gpu01", "/tmp/preload.out").lines())
                .containsExactly(Site.PRELOAD + ":libm.so.6", Site.PRELOAD + ":libm.so.6");
    }

    @Test
    void debuggingCanBeTurnedOnButCannotInjectExports() {
        assertThat(site.srun("--gres=woolyai_vram:1", OPT_IN + ",WOOLYAI_DEBUG=1", "printenv", "WOOLYAI_DEBUG")
                        .text())
                .isEqualTo("1");
        Result job = site.lab()
                .asUser(
                        "ctl",
                        "env",
                        "WOOLYAI_DEBUG=1\nexport INJECTED=yes",
                        "srun",
                        "--gres=woolyai_vram:1",
                        OPT_IN,
                        "sh",
                        "-c",
                        "echo \"[$INJECTED$WOOLYAI_DEBUG]\"");
        assertThat(job.text()).contains("WOOLYAI_DEBUG is ignored").endsWith("[]");
    }

    @Test
    void twoJobsThatFitThePoolRunTogetherAndAThirdWaits() {
        String[] share = {"--nodelist=gpu01", "--gres=woolyai_vram:70000", "--mem=1000", OPT_IN};
        String first = site.hold(share);
        String second = site.hold(share);
        String third = site.hold(share);
        site.awaitState(first, "RUNNING");
        site.awaitState(second, "RUNNING");
        site.awaitState(third, "PENDING Resources");
        assertThat(site.state(first)).startsWith("RUNNING");

        site.lab().exec("ctl", "scancel", first).expectExit(0);
        site.awaitState(third, "RUNNING");
    }

    @Test
    void aFeatureMeansAtLeastThatManyGpus() {
        assertThat(site.srun("--constraint=woolyai_gpu_count_1", "hostname").text())
                .startsWith("gpu");
        assertThat(site.srun("--constraint=woolyai_gpu_count_2", "hostname").text())
                .startsWith("gpu");
        assertThat(site.srun("--constraint=woolyai_gpu_count_3", "hostname").exitCode())
                .isNotZero();
    }

    @Test
    void usersCannotReadTheLicence() {
        assertThat(site.lab()
                        .asUser("gpu01", "cat", "/etc/woolyai/license.json")
                        .stderr())
                .contains("Permission denied");
    }

    @Test
    void withTheServerStoppedVerifyFailsAndApplyStartsIt() {
        site.sh("gpu01", "systemctl stop woolyai-server");
        assertThat(site.run("verify").expectExit(1).stdout()).contains("gpu01", "cuInit failed");
        site.run("drift").expectExit(2);
        site.apply().expectExit(0);
    }

    @Test
    void withThePreloadBrokenTheBareGpuDoesNotPass() {
        site.sh("gpu02", "rm " + Site.PRELOAD + " && echo broken >" + Site.PRELOAD);
        assertThat(site.run("verify").expectExit(1).stdout()).contains("gpu02", "\"Lab stand-in\", without (WOOLY)");
        site.apply().expectExit(0);
    }

    @Test
    void jobsWithoutAMemoryRequestShareANodeOnceThePartitionHasADefault() {
        assertThat(site.run("plan").expectExit(0).output()).contains("whole RAM", "wooly_default_mem_per_cpu");
        String[] small = {"--nodelist=gpu01", "--gres=woolyai_vram:1000"};
        site.awaitState(site.hold(small), "RUNNING");
        site.awaitState(site.hold(small), "PENDING Resources");
        site.cancelJobs();

        assertThat(site.apply("-e", "wooly_default_mem_per_cpu=1000")
                        .expectExit(0)
                        .output())
                .doesNotContain("whole RAM");
        site.awaitState(site.hold(small), "RUNNING");
        site.awaitState(site.hold(small), "RUNNING");
    }

    @Test
    void aJobsNameAndCommentStayTextInEveryCommandThatReadsTheQueue() {
        List<String> texts = AwkwardText.samples(20);
        String running = site.hold(
                "--nodelist=gpu01",
                "--mem=100",
                "--gres=woolyai_vram:1000",
                Site.OPT_IN,
                "--job-name=" + String.join("", AwkwardText.PIECES));
        site.awaitState(running, "RUNNING");
        String submit =
                "for text; do sbatch --parsable --hold --mem=100 -o /dev/null --wrap=: -J \"$text\" --comment=\"$text\"; done";
        List<String> held = site.lab()
                .asUser(
                        "ctl",
                        Stream.concat(Stream.of("sh", "-ec", submit, "sh"), texts.stream())
                                .toArray(String[]::new))
                .text()
                .lines()
                .toList();

        List<String> shown = List.of(
                site.program().run(List.of("status")).expectExit(0).stdout(),
                site.program()
                        .run(List.of("why", held.get(held.size() - 1)))
                        .expectExit(0)
                        .stdout(),
                site.run("plan", "-l", "gpu01", "-e", "wooly_port=12000").output());

        assertThat(held).hasSameSizeAs(texts);
        assertThat(shown.get(0)).contains("1000 used");
        assertThat(shown.get(1)).containsIgnoringCase("held");
        assertThat(shown.get(2)).contains("job " + running);
        assertThat(String.join("", shown)).doesNotContain("\033", "\r", "\u202e");
        assertThat(List.of("ctl", "gpu01"))
                .allSatisfy(host -> assertThat(site.sh(host, "find / /run -xdev -name '" + AwkwardText.TRACE + "*'"))
                        .isEmpty());
    }

    @Test
    void systemdHandsEveryWordOfAUnitOnAsItIs() {
        List<String> texts = AwkwardText.samples(200);
        Map<String, String> environment = new LinkedHashMap<>();
        texts.forEach(text -> environment.put("V" + environment.size(), text));
        String script =
                "printf '%s\\0' \"$@\" >/run/words; for n in $(seq 0 $(($# - 1))); do printenv -0 V$n; done >/run/values";
        Schedule schedule = new Schedule("words", Scope.SYSTEM, "daily", Path.of("/"), Path.of("/run"), texts);
        UnitText.of(schedule, new Launch(List.of("/bin/sh", "-c", script, "sh"), environment))
                .forEach((name, text) -> site.lab().write("cpu01", "/run/systemd/system/" + name, text));

        site.sh("cpu01", "systemctl daemon-reload && systemctl start wooly-provision-drift-words.service");

        assertThat(site.lab().read("cpu01", "/run/words").split("\0")).containsExactlyElementsOf(texts);
        assertThat(site.lab().read("cpu01", "/run/values").split("\0")).containsExactlyElementsOf(texts);
    }
}
