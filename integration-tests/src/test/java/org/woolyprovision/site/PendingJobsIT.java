package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;

/** A reload says what it does to the queue, and starts no job without its GRES. */
@NeedsLab
class PendingJobsIT {

    @Test
    void aSmallerPoolWarnsOfPendingJobsAndTakingTheNameAwayWaitsForThem() {
        try (Site site = Site.applied(SlurmRelease.V22_05)) {
            String large = site.hold("--hold", "--mem=100", "--gres=woolyai_vram:100K");
            String small = site.hold("--hold", "--mem=100", "--gres=woolyai_vram:1000", "--array=1-3");
            String plain =
                    site.hold("--hold", "--mem=100", "--job-name=x\njob\t9\t9\tuser1", "--comment=gres/woolyai_vram:1");

            assertThat(site.run("plan", "-e", "wooly_pool_mib=50000").stdout())
                    .contains("no longer fit anywhere", large + " (user1): woolyai_vram:102400, in the partition main")
                    .doesNotContain("] (user1)", plain + " (user1)");

            String conf = site.lab().read("ctl", Site.SLURM_CONF);
            String activity = site.activity();
            assertThat(rollBack(site).expectExit(3).stdout())
                    .contains("Taking woolyai_vram out of GresTypes", large + " (user1)", small + "_[1-3] (user1)")
                    .doesNotContain(plain + " (user1)");
            assertThat(site.lab().read("ctl", Site.SLURM_CONF)).isEqualTo(conf);
            assertThat(site.activity()).isEqualTo(activity);

            assertThat(rollBack(site, "-e", "wooly_on_busy=force").expectExit(0).stdout())
                    .contains("starts these pending jobs without it", large + " (user1)");
            site.sh("ctl", "scontrol release " + large);
            site.awaitState(large, "RUNNING");
            site.cancelJobs();
        }
    }

    private static Result rollBack(Site site, String... flags) {
        return site.program()
                .run(Stream.concat(Stream.of("rollback"), Stream.of(flags)).toList());
    }
}
