package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.engine.testing.Manual;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;

@NeedsLab
class FirstInstallIT {

    @ParameterizedTest
    @MethodSource(SlurmRelease.NEW_AT_LEAST)
    void thePlanIsTrueAndASecondApplyDoesNothing(SlurmRelease slurm) {
        try (Site site = Site.up(slurm)) {
            String bystander = site.hold("--nodelist=gpu01", "--mem=100");
            site.awaitState(bystander, "RUNNING");
            String original = site.lab().read("ctl", Site.SLURM_CONF);
            Map<String, String> untouched = site.files();
            String quiet = site.activity();

            Result plan = site.run("plan", "--format", "json").expectExit(0);
            assertThat(site.run("plan").expectExit(0).stdout())
                    .contains(slurm == SlurmRelease.V24_11 ? planInTheReadme() : new String[] {"RECAP"})
                    .contains("gpu[01-02]", "+GPUS = 0,1")
                    .doesNotContain("provisional", "decided at apply", "not checked");
            assertThat(site.files()).isEqualTo(untouched);
            assertThat(site.activity()).isEqualTo(quiet);

            Result apply = site.lab()
                    .provision("apply", "site.yml", "--diff", "--format", "json")
                    .expectExit(0);
            assertThat(apply.output()).doesNotContain(Lab.LICENCE_SECRET);
            assertThat(Site.changes(apply)).containsExactlyInAnyOrderElementsOf(Site.changes(plan));
            assertThat(written(untouched, site.files())).containsExactlyInAnyOrderElementsOf(pathsIn(plan));
            assertThat(apply.stdout())
                    .contains(
                            "float32, float16, bfloat16 sums through the CUDA driver API on 2 x Lab stand-in (WOOLY)");
            assertReloadSuitsTheVersion(slurm, Site.changes(apply));
            assertThat(site.state(bystander)).startsWith("RUNNING");
            assertFilesStayTheSites(site, original);

            Map<String, String> installed = site.files();
            String settled = site.activity();
            assertThat(Site.changes(site.apply("--format", "json").expectExit(0)))
                    .isEmpty();
            site.run("drift").expectExit(0);
            assertThat(site.files()).isEqualTo(installed);
            assertThat(site.activity()).isEqualTo(settled);

            site.sh("gpu02", "sed -i 's/^PORT.*/PORT = 443/' " + Site.CLIENT_CONFIG);
            assertThat(site.run("drift").expectExit(2).stdout()).contains("gpu02", "-PORT = 443", "+PORT = 10000");
            assertThat(site.lab().read("gpu02", Site.CLIENT_CONFIG)).contains("PORT = 443");
            assertThat(Site.changes(site.apply("--format", "json").expectExit(0)))
                    .extracting(change -> change.host() + " " + change.subject())
                    .containsExactly(
                            "gpu02 keep new jobs off while the host changes",
                            "gpu02 " + Site.CLIENT_CONFIG,
                            "gpu02 try the server with a sum on each GPU",
                            "gpu02 run the sanity job");
            site.run("drift").expectExit(0);
        }
    }

    private static String[] planInTheReadme() {
        return new Manual(Lab.CHECKOUT).examples("").get(0).text().split("(?m)^\\.\\.\\.\n");
    }

    private static void assertReloadSuitsTheVersion(SlurmRelease slurm, List<Site.Change> changes) {
        List<String> reloads = changes.stream()
                .filter(change -> change.subject().matches("restart slurm.*|run scontrol reconfigure"))
                .map(change -> change.host() + ": " + change.subject())
                .toList();
        assertThat(reloads)
                .isEqualTo(
                        slurm == SlurmRelease.V24_11
                                ? List.of("ctl: run scontrol reconfigure")
                                : List.of(
                                        "gpu01: restart slurmd",
                                        "gpu02: restart slurmd",
                                        "cpu01: restart slurmd",
                                        "ctl: restart slurmctld"));
    }

    private static void assertFilesStayTheSites(Site site, String original) {
        site.assertCopiesAreEqual();
        String edited = site.lab().read("ctl", Site.SLURM_CONF);
        assertThat(edited.lines())
                .containsSubsequence(original.lines()
                        .filter(line -> !line.startsWith("NodeName=gpu"))
                        .toList());
        assertThat(edited).contains("# rack 1");
        assertThat(site.lab().read("gpu01", Site.GRES_CONF))
                .contains("Count=" + Site.POOL)
                .doesNotContainIgnoringCase("AutoDetect");
        assertThat(site.node("gpu02", "%G %f"))
                .isEqualTo("woolyai_vram:" + Site.POOL + " woolyai_gpu_count_1,woolyai_gpu_count_2");
    }

    /** Leaves out the journal, and the link by which systemd records that the unit is enabled. */
    private static List<String> written(Map<String, String> before, Map<String, String> after) {
        assertThat(after.keySet()).containsAll(before.keySet());
        return after.keySet().stream()
                .filter(file -> !after.get(file).equals(before.get(file)))
                .filter(file ->
                        !file.contains(" /var/lib/wooly-provision") && !file.contains("multi-user.target.wants/"))
                .toList();
    }

    private static Set<String> pathsIn(Result plan) {
        return Site.changes(plan).stream()
                .filter(change -> change.subject().startsWith("/"))
                .map(change -> change.host() + " " + change.subject())
                .collect(Collectors.toSet());
    }
}
