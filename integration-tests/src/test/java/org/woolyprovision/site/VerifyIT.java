package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.Running;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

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
        assertThat(site.sh("gpu01", "ls --hide=woolyai-server --hide='woolyai-[0-9]*' /run /tmp"))
                .doesNotContain("wooly");
        assertThat(site.sh("ctl", "squeue -h -t all -n wooly-sanity -S i -o %u | tail -n 2 | sort -u"))
                .isEqualTo("user1");
    }

    @Test
    void aLinkInPlaceOfTheJobsOutputIsNotFollowedAsRoot() {
        site.sh("gpu01", "echo only-for-root >/root/private; chmod 600 /root/private; echo for-all >/etc/public");
        for (String target : List.of("/etc/public", "/root/private")) {
            site.lab().write("gpu01", "/usr/local/bin/swap", "#!/bin/sh\nln -sf " + target + " output\nexit 1\n");
            site.sh("gpu01", "chmod 755 /usr/local/bin/swap");

            String shown = site.run("verify", "-l", "gpu01", "-e", "wooly_sanity_python=swap")
                    .expectExit(1)
                    .stdout();

            assertThat(shown).doesNotContain("only-for-root");
            assertThat(shown.contains("for-all")).as(shown).isEqualTo(target.equals("/etc/public"));
        }
        assertThat(site.sh("gpu01", "stat -c '%U %a' /root/private; cat /root/private"))
                .isEqualTo("root 600\nonly-for-root");
        site.run("verify", "-l", "gpu01").expectExit(0);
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
    void thoroughWorksBesideAnotherJobAndStatusShowsItsShare() {
        site.awaitState(site.hold("--nodelist=gpu01", "--mem=100", "--gres=woolyai_vram:80000"), "RUNNING");

        assertThat(site.run("verify", "--thorough", "-l", "gpu01").expectExit(0).stdout())
                .contains("two pool jobs at once", "one too many waits");

        assertThat(site.sh("ctl", "squeue -h -o %j")).isEqualTo("wrap");
        assertThat(site.program().run(List.of("status")).expectExit(0).stdout())
                .containsPattern(
                        "gpu01 +mixed +2 x H100.*\\[#####\\.{5}] 80000 used, 81070 free +up +cuda12\\S+ \\w{12} +\\d{4}-");
    }

    @Test
    @Thorough
    void thoroughFailsWhereAFeatureLiesOrAPlainJobIsTouchedOrJobsTakeTurns() {
        String features = "scontrol update NodeName=gpu01 AvailableFeatures=%s ActiveFeatures=%<s";
        site.sh("ctl", features.formatted("woolyai_gpu_count_1,woolyai_gpu_count_2,woolyai_gpu_count_4"));
        site.sh(
                "gpu02",
                "cp -p " + Site.PROLOG + " /root/prolog && sed -i '2i echo export LIB_WOOLY_PATH=/x' " + Site.PROLOG);
        try {
            assertThat(site.run("verify", "--thorough").expectExit(1).stdout())
                    .contains("--constraint=woolyai_gpu_count_4", "was given LIB_WOOLY_PATH");
        } finally {
            site.sh("ctl", features.formatted("woolyai_gpu_count_1,woolyai_gpu_count_2"));
            site.sh("gpu02", "cp -p /root/prolog " + Site.PROLOG);
        }
        site.sh("ctl", "scontrol update PartitionName=main OverSubscribe=EXCLUSIVE");
        try {
            assertThat(site.run("verify", "--thorough", "-l", "gpu01", "-e", "wooly_sanity_wait=6")
                            .expectExit(1)
                            .stdout())
                    .contains("one at a time");
        } finally {
            site.sh("ctl", "scontrol update PartitionName=main OverSubscribe=NO");
        }
        Await.until("the jobs are cancelled", () -> site.sh("ctl", "squeue -h").isEmpty());
    }

    @Test
    void rootWritesNothingThroughALinkInTheSanityUsersFolder() {
        // The real scontrol, which first lets the folder's owner plant links under the names that are yet to come.
        site.lab().write("gpu01", "/root/scontrol", """
                #!/bin/sh
                case $PWD in /run/wooly-sanity.*)
                    for name in sums.sh output; do
                        runuser -u "$(stat -c %U .)" -- ln -s /root/victim "$name" 2>/dev/null && touch /root/planted
                    done
                esac
                exec /opt/scontrol "$@"
                """);
        site.sh("gpu01", "echo mine >/root/victim && mv /usr/bin/scontrol /opt/ && install /root/scontrol /usr/bin/");
        try {
            site.run("verify", "--thorough", "-l", "gpu01").expectExit(1);

            assertThat(site.sh("gpu01", "cat /root/planted /root/victim")).isEqualTo("mine");
        } finally {
            site.sh("gpu01", "mv /opt/scontrol /usr/bin/");
        }
    }

    @Test
    void anInterruptedVerifyCancelsItsJobs() {
        // The second job cannot start, so the first would keep its share for minutes.
        site.awaitState(site.hold("--nodelist=gpu01", "--mem=100", "--cpus-per-task=7"), "RUNNING");
        try (Running verify = site.lab().startProvision("verify", "--thorough", "-l", "gpu01")) {
            Await.until(
                    "two jobs are submitted",
                    () -> site.sh("ctl", "squeue -h -n wooly-sanity -t PENDING,RUNNING")
                                    .lines()
                                    .count()
                            == 2);

            ProcessHandle.of(verify.pid()).stream()
                    .flatMap(started -> Stream.concat(Stream.of(started), started.descendants()))
                    .filter(process -> process.info().command().orElse("").endsWith("/java"))
                    .forEach(ProcessHandle::destroy);

            verify.await().expectExit(143);
        }
        Await.until("its jobs are gone", () -> site.sh("ctl", "squeue -h -o %j").equals("wrap"));
        assertThat(site.sh("gpu01", "ls /run")).doesNotContain("wooly-sanity");
    }

    @Test
    @Thorough
    void doctorFindsNoErrorAndThenTheTrapsOfAnInstallByHand() {
        Patient admin = new Patient(site);
        assertThat(admin.findings(0, "warning"))
                .contains("no-default-memory gpu01,gpu02", "server-port-open gpu01,gpu02")
                .noneMatch(finding -> finding.startsWith("prolog"));

        String unit = "/etc/systemd/system/woolyai-server.service";
        site.sh(
                "gpu01",
                "tar -cf /root/kept.tar " + String.join(" ", Site.PROLOG, Site.CLIENT_CONFIG, unit)
                        + " && sed -i '/GPUS/d; s/10000/443/' " + Site.CLIENT_CONFIG
                        + " && sed -i 's/--pull never/--pull always/' " + unit);
        site.lab().write("gpu01", Site.PROLOG, """
                #!/bin/sh
                [ "$USE_WOOLY" = 1 ] || exit 0
                size=$(scontrol show job "$SLURM_JOB_ID" | sed -n 's,.*TresPerNode=gres/woolyai_vram:,,p')
                [ -n "$size" ] || { echo "no pool" >&2 && exit 1; }
                echo "export WOOLYAI_DEBUG=$WOOLYAI_DEBUG"
                echo "export LD_PRELOAD=/usr/local/lib/libpreload_dlopen.so"
                """);
        site.sh("gpu02", "systemctl stop woolyai-server");
        try {
            assertThat(site.srun("-w", "gpu01", "--gres=woolyai_vram:100", Site.OPT_IN, "true")
                            .exitCode())
                    .isNotZero();
            assertThat(admin.findings(2, "error"))
                    .containsExactlyInAnyOrder(
                            "server-down gpu02",
                            "ports-differ gpu01",
                            "client-uses-one-gpu gpu01",
                            "prolog-preloads-nothing gpu01",
                            "prolog-finds-no-pool gpu01");
            assertThat(admin.findings(2, "warning"))
                    .contains(
                            "server-pulls-always gpu01",
                            "prolog-misreads-pool gpu01",
                            "prolog-hides-errors gpu01",
                            "prolog-replaces-preload gpu01",
                            "prolog-echoes-input gpu01");
        } finally {
            site.sh("gpu01", "tar -xf /root/kept.tar -C / && systemctl daemon-reload");
            site.apply().expectExit(0);
        }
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
