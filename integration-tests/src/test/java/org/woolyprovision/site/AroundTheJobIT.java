package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.Layout;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** A server that is down, the cluster's Prolog and Epilog, accounting, and the users' guide. */
@NeedsLab
@ParameterizedClass
@MethodSource(SlurmRelease.OLD_AT_LEAST)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Thorough
class AroundTheJobIT {
    private static final String SITE_LINES = "Prolog=/srv/prolog.d/*\nEpilog=/srv/epilog\n";
    private static final String HOOKS = "wooly_job_check: true\nwooly_job_log: true\n";
    private static final String WOOLY = "--gres=woolyai_vram:40K";

    private static Site site;

    @Parameter
    SlurmRelease slurm;

    @BeforeParameterizedClassInvocation
    static void boot(SlurmRelease slurm) {
        site = Site.up(slurm, Layout.COPIED, Lab.Extra.TOOLS);
        site.reconfigure("""
                mkdir /srv/prolog.d
                for script in prolog.d/a prolog.d/b epilog; do
                    printf '%s\\n' '#!/bin/sh' 'echo "${0##*/}" >>/srv/ran-$SLURM_JOB_ID' >/srv/$script && chmod 755 /srv/$script
                done
                """ + "printf '" + SITE_LINES + "' >>" + Site.SLURM_CONF);
        site.set("wooly_watch_grace: 2");
        site.apply().expectExit(0);
    }

    @AfterParameterizedClassInvocation
    static void tearDown() {
        site.close();
    }

    @Test
    @Order(1)
    void aNodeWhoseServerIsDownTakesNoJobUntilItIsBackAndAnAdminsDrainStays() {
        site.sh("ctl", "scontrol update NodeName=gpu02 State=DRAIN Reason='fan ordered'");
        List.of("gpu01", "gpu02").forEach(host -> site.sh(host, "systemctl stop woolyai-server"));
        Await.until("gpu01 is drained", () -> site.node("gpu01", "%T").startsWith("drain"));
        assertThat(site.node("gpu01", "%E"))
                .isEqualTo("wooly: the WoolyAI server is down; see journalctl -u woolyai-server");
        String job = site.hold(WOOLY, Site.OPT_IN, "--mem=100");
        site.awaitState(job, "PENDING");

        List.of("gpu02", "gpu01").forEach(host -> site.sh(host, "systemctl start woolyai-server"));
        site.awaitState(job, "RUNNING");

        assertThat(site.node("gpu02", "%T %E")).isEqualTo("drained fan ordered");
        site.cancelJobs();
        site.sh("ctl", "scontrol update NodeName=gpu02 State=RESUME");
    }

    @Test
    @Order(2)
    void applyMendsTheServerOfADrainedNodeAndProvesIt() {
        site.sh("gpu01", "systemctl stop woolyai-server");
        Await.until("gpu01 is drained", () -> site.node("gpu01", "%T").startsWith("drain"));

        assertThat(site.apply().expectExit(0).stdout()).contains("verified");
        assertThat(site.sh("ctl", "scontrol show node gpu01"))
                .contains("State=IDLE")
                .doesNotContain("DRAIN", "Reason=");
    }

    @Test
    @Order(3)
    void thePrologRequeuesOnlyWoolyJobsAndTheEpilogLogsTheirShare() {
        site.set(HOOKS + "wooly_watch: false");
        site.applyAsPlanned();
        assertThat(site.paths()).noneMatch(path -> path.contains("woolyai-server-watch"));

        String job = ran(WOOLY, Site.OPT_IN);
        assertThat(site.sh("gpu01", "journalctl -o cat -t woolyai-jobs"))
                .containsPattern("job=" + job + " user=user1 node=gpu01 vram_mib=40960 seconds=\\d+");

        site.sh("gpu01", "systemctl stop woolyai-server");
        String whole = ran("--exclusive");
        String array = site.hold("--nodelist=gpu01", "--array=1-2", "--mem=100", WOOLY, Site.OPT_IN);
        Await.until(
                "both tasks have gone back",
                () -> site.sh(
                                "ctl",
                                "scontrol -o show job " + array + " | grep -c 'JobState=PENDING.* Restarts=1 ' || true")
                        .equals("2"));
        assertThat(site.sh("gpu01", "journalctl -o cat -t woolyai-jobs"))
                .contains("found the server down: requeued")
                .doesNotContain("job=" + whole + " ");
        site.cancelJobs();

        site.lab().write("gpu01", "/etc/woolyai/job-check.sh", "exit 7 (\n");
        ran();
        assertThat(site.node("gpu01", "%E")).isEqualTo("none");
    }

    @Test
    @Order(4)
    void turnedOffTheyGiveTheSiteItsOwnBack() {
        site.set("");
        site.apply().expectExit(0);

        assertThat(site.lab().read("cpu01", Site.SLURM_CONF)).contains(SITE_LINES);
        assertThat(site.paths())
                .noneMatch(path -> path.matches(".*(woolyai-(site-)?(pro|epi)log(\\.sh)?|job-check.sh)"));
        ran(WOOLY, Site.OPT_IN);
    }

    @Test
    @Order(5)
    void theGuidesExampleRunsAsItStands() {
        String guide = site.lab().read("ctl", "/usr/local/share/woolyai-guide.md");
        site.lab().write("ctl", "/tmp/example.sh", guide.split("```(sh\n)?")[1]);

        assertThat(guide)
                .contains(
                        "| main (default) | gpu[01-02] | 2 | " + Site.POOL + " | none |",
                        "no device cgroups",
                        "always give `--mem`");
        site.lab()
                .asUser("ctl", "sbatch", "--wait", "--nodelist=gpu02", "--output=/tmp/example.out", "/tmp/example.sh")
                .expectExit(0);
        assertThat(site.lab().read("gpu02", "/tmp/example.out")).isEqualTo("This job has 40000 MiB of GPU memory.\n");
    }

    @Test
    @Order(6)
    void withSlurmdbdTheSharesAreAccounted() {
        Assumptions.assumeTrue(slurm == SlurmRelease.V22_05, "the lab has slurmdbd on 22.05");
        site.sh("ctl", """
                set -e
                mariadb-install-db --no-defaults --user=root --datadir=/srv/db >/dev/null 2>&1
                systemd-run --quiet mariadbd --no-defaults --user=root --datadir=/srv/db --socket=/tmp/db --bind-address=127.0.0.1 --skip-grant-tables
                until mariadb --socket=/tmp/db -e 'select 1' >/dev/null 2>&1; do sleep 0.2; done
                printf '%s\\n' DbdHost=ctl SlurmUser=slurm StorageType=accounting_storage/mysql StorageHost=127.0.0.1 StorageUser=slurm |
                    install -o slurm -m 600 /dev/stdin /etc/slurm/slurmdbd.conf
                systemctl start slurmdbd""");
        site.reconfigure("printf 'AccountingStorageType=accounting_storage/slurmdbd\\nAccountingStorageHost=ctl\\n' >>"
                + Site.SLURM_CONF);
        site.applyAsPlanned();

        String job = ran(WOOLY, Site.OPT_IN);
        Await.until(
                "the job is accounted",
                () -> site.sh("ctl", "sacct -nXP -o AllocTRES -j " + job).contains("gres/woolyai_vram=40960"));
        site.apply("-e", "wooly_accounting=false").expectExit(0);
        assertThat(site.lab().read("gpu01", Site.SLURM_CONF)).doesNotContain("AccountingStorageTRES");
    }

    /** Runs a job on gpu01 to its end, with the site's scripts around it in Slurm's own order. */
    private static String ran(String... options) {
        String job = site.lab()
                .asUser(
                        "ctl",
                        Stream.concat(
                                        Stream.of(
                                                "sbatch",
                                                "--parsable",
                                                "--output=/dev/null",
                                                "--nodelist=gpu01",
                                                "--mem=100",
                                                "--wrap=true"),
                                        Stream.of(options))
                                .toArray(String[]::new))
                .text();
        site.awaitState(job, "COMPLETED");
        assertThat(site.lab().read("gpu01", "/srv/ran-" + job)).isEqualTo("b\na\nepilog\n");
        return job;
    }
}
