package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

@NeedsLab
@Thorough
class SavedPlanIT {
    private static final String[] JOB = {"--nodelist=gpu01", "--gres=woolyai_vram:1000", "--mem=100", Site.OPT_IN};

    @Test
    void aFirstInstallAndANewPoolGoByTheirPlansWhileJobsAndDrainsComeAndGo() {
        try (Site site = Site.up(SlurmRelease.V22_05)) {
            Result plan = plan(site, "--format", "json").expectExit(0);
            assertThat(Site.json(plan).at("/plan/steps").findValuesAsText("status"))
                    .containsOnly("changed");
            site.awaitState(site.hold("--nodelist=cpu01", "--mem=100"), "RUNNING");
            assertThat(Site.changes(apply(site, "--diff", "--format", "json").expectExit(0)))
                    .containsExactlyInAnyOrderElementsOf(Site.changes(plan));

            plan(site, "-e", "wooly_pool_mib=80000").expectExit(0);
            site.sh("gpu02", "echo '# an edit' >>" + Site.SLURM_CONF);
            Map<String, String> before = site.files();
            assertThat(apply(site).expectExit(4).stderr()).contains("gpu02: " + Site.SLURM_CONF + " has changed");
            assertThat(site.files()).isEqualTo(before);

            site.sh("gpu02", "sed -i '$d' " + Site.SLURM_CONF);
            site.sh("ctl", "scontrol update NodeName=cpu01 State=DRAIN Reason=test");
            site.cancelJobs();
            apply(site).expectExit(0);
            assertThat(site.node("gpu01", "%G")).isEqualTo("woolyai_vram:80000");
        }
    }

    @Test
    @Thorough
    void aRestartFollowsTheJobsAndAHostThatThePlanMissedIsLeftOut() {
        try (Site site = Site.up(SlurmRelease.V24_11)) {
            plan(site).expectExit(0);
            apply(site).expectExit(0);

            // A job comes after the plan, and gpu02 goes.
            site.add("inventory/group_vars/all.yml", "wooly_port: 12000");
            plan(site).expectExit(0);
            site.awaitState(site.hold(JOB), "RUNNING");
            site.sh("gpu02", "systemctl stop ssh.socket ssh");
            assertThat(apply(site).expectExit(3).stdout()).contains("Jobs hold 1000 of woolyai_vram");
            assertThat(site.lab().read("gpu01", Site.CLIENT_CONFIG)).contains("PORT = 10000");

            // And the other way round.
            assertThat(plan(site).expectExit(3).stdout()).contains("Jobs hold 1000 of woolyai_vram", "+PORT = 12000");
            site.cancelJobs();
            site.sh("gpu02", "systemctl start ssh");
            assertThat(apply(site).expectExit(3).stdout()).contains("could not be reached for the plan");
            assertThat(site.lab().read("gpu01", Site.CLIENT_CONFIG)).contains("PORT = 12000");
            assertThat(site.lab().read("gpu02", Site.CLIENT_CONFIG)).contains("PORT = 10000");
        }
    }

    private static Result plan(Site site, String... flags) {
        return site.run(
                "plan",
                with(List.of("-o", "p", "--plan-key", "plan.key"), flags).toArray(String[]::new));
    }

    private static Result apply(Site site, String... flags) {
        return site.program().run(with(List.of("apply", "--plan", "p"), flags).toList());
    }

    private static Stream<String> with(List<String> first, String... more) {
        return Stream.concat(first.stream(), Stream.of(more));
    }
}
