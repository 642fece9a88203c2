package org.woolyprovision.site;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.woolyprovision.lab.SlurmRelease;

/** For tests that share one finished cluster for each Slurm release, and leave it working. */
abstract class AppliedSite {
    static Site site;

    @Parameter
    SlurmRelease slurm;

    @BeforeParameterizedClassInvocation
    static void boot(SlurmRelease slurm) {
        site = null;
        site = Site.applied(slurm);
    }

    @AfterParameterizedClassInvocation
    static void tearDown() {
        if (site != null) {
            site.close();
        }
    }

    @AfterEach
    void emptyTheQueue() {
        site.cancelJobs();
    }
}
