package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.Layout;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** The ways in which a job gets its variables, on one cluster that goes from each to the next. */
@NeedsLab
@ParameterizedClass
@MethodSource(SlurmRelease.NEW_AT_LEAST)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class InjectionIT {
    private static final String SITE_PROLOG = "/usr/local/bin/site-task-prolog";
    private static final String APPTAINER = "/opt/apptainer/bin/apptainer";
    private static final String ALWAYS = "wooly_default_mem_per_cpu: 100\n";
    private static final Path FILES =
            Lab.CHECKOUT.resolve("integration-tests/src/test/resources/org/woolyprovision/site");

    private static Site site;
    private static Set<String> withProlog;

    @Parameter
    SlurmRelease slurm;

    @BeforeParameterizedClassInvocation
    static void boot(SlurmRelease slurm) {
        site = Site.up(slurm, Layout.COPIED, Lab.Extra.TOOLS);
        for (String host : Lab.HOSTS) {
            site.lab().upload(FILES.resolve("task.sh"), host, "/usr/local/bin/task");
            site.lab().write(host, SITE_PROLOG, "#!/bin/sh\necho export SITE=ours\n");
            site.sh(host, "chmod 755 /usr/local/bin/*; mkdir -p /etc/modulefiles; : >/etc/lab-modules");
        }
        site.reconfigure("echo TaskProlog=" + SITE_PROLOG + " >>" + Site.SLURM_CONF);
        site.set(ALWAYS);
        site.apply().expectExit(0);
        withProlog = site.paths();
    }

    @AfterParameterizedClassInvocation
    static void tearDown() {
        site.close();
    }

    @Test
    @Order(1)
    void theTaskPrologPassesTheTable() throws IOException {
        passesTheTable();
        costsOneCallForEachNode();
    }

    @Test
    @Order(2)
    void thePluginPassesTheTableAndHasAFlag() throws IOException {
        site.set(ALWAYS + "wooly_injection: spank");
        site.applyAsPlanned();

        assertThat(site.lab().read("gpu01", Site.SLURM_CONF)).contains("TaskProlog=" + SITE_PROLOG);
        assertThat(site.paths())
                .noneMatch(path -> path.contains("woolyai-task-prolog") || path.contains("woolyai-prolog-nodes"));
        passesTheTable();
        costsOneCallForEachNode();
        assertThat(lines("srun --wooly -w gpu02 --gres=woolyai_vram:5 task")).containsExactly("gpu02 5 OURS -");
        assertThat(
                        lines(
                                "sbatch --wooly -Q -W -o /tmp/out -w gpu01 --gres=woolyai_vram:7 --wrap 'task step'; srun -w gpu01 cat /tmp/out"))
                .containsExactly("gpu01 7 OURS -", "gpu01 7 OURS -");
        site.sh("gpu02", "echo >>/usr/local/lib/woolyai-slurm/woolyai.so");
        assertThat(site.run("drift").expectExit(2).stdout()).contains("build the SPANK plugin");
    }

    @Test
    @Order(3)
    @Thorough
    void aReadyBuiltPluginIsTriedBeforeItTakesOver() {
        site.set(ALWAYS + "wooly_injection: spank\nwooly_spank_plugin: client-libraries/libwooly.so");
        assertThat(site.apply().expectExit(1).stdout()).contains("srun cannot load the plugin");
        assertThat(lines("srun --wooly -w gpu01 --gres=woolyai_vram:5 task")).containsExactly("gpu01 5 OURS -");

        site.write("built.txt", site.sh("gpu01", "base64 /usr/local/lib/woolyai-slurm/woolyai.so"));
        site.lab().run("sh", "-c", "base64 -d built.txt >built.so").expectExit(0);
        Lab.HOSTS.forEach(host -> site.sh(host, "rm /usr/include/slurm/spank.h"));
        site.set(ALWAYS + "wooly_injection: spank\nwooly_spank_plugin: built.so");
        site.apply().expectExit(0);
        assertThat(lines("srun --wooly -w gpu02 --gres=woolyai_vram:5 task")).containsExactly("gpu02 5 OURS -");
    }

    @ParameterizedTest
    @Order(4)
    @ValueSource(strings = {"/usr/share/lmod/lmod/init/bash", "/usr/share/modules/init/bash"})
    void theModulePassesTheTableAndUnloads(String system) throws IOException {
        site.set(ALWAYS + "wooly_injection: module");
        site.apply().expectExit(0);
        Lab.HOSTS.forEach(host -> site.lab().write(host, "/etc/lab-modules", system));

        assertThat(site.paths()).noneMatch(path -> path.contains("/woolyai.so"));
        assertThat(site.lab().read("cpu01", "/etc/slurm/plugstack.conf")).doesNotContain("wooly");
        passesTheTable();
        assertThat(lines("USE_WOOLY=1 LD_PRELOAD=libc.so.6 srun -w gpu01 --gres=woolyai_vram:5 task unload"))
                .containsExactly("gpu01 - libc.so.6 -");
        assertThat(asUser("USE_WOOLY=1 task").expectExit(1).output()).contains("only on a job's own node");
    }

    @Test
    @Order(5)
    @Thorough
    void aControllerThatIsSilentForAWhileIsWaitedFor() {
        String job = asUser(
                        "USE_WOOLY=1 sbatch --parsable -o /tmp/out -w gpu01 --gres=woolyai_vram:9 --wrap 'touch /tmp/began; until [ -e /tmp/go ]; do sleep 0.1; done; task'")
                .text();
        Await.until(
                "the job has begun",
                () -> site.lab().exec("gpu01", "test", "-e", "/tmp/began").exitCode() == 0);
        site.sh("ctl", "systemctl stop slurmctld");
        // Longer than one scontrol waits by itself.
        site.sh("gpu01", "touch /tmp/go; sleep 12");
        site.sh("ctl", "systemctl start slurmctld");

        site.awaitState(job, "COMPLETED");
        assertThat(site.lab().read("gpu01", "/tmp/out")).startsWith("gpu01 9 " + Site.PRELOAD);
    }

    @Test
    @Order(6)
    void goingBackToTheTaskPrologLeavesNothingOfTheOthers() {
        Lab.HOSTS.forEach(host -> site.lab().write(host, "/etc/lab-modules", ""));
        site.set(ALWAYS);
        site.apply().expectExit(0);

        assertThat(site.paths())
                .filteredOn(path -> !path.contains(" /home/"))
                .containsExactlyInAnyOrderElementsOf(withProlog.stream()
                        .filter(path -> !path.contains(" /home/"))
                        .toList());
        assertThat(lines("USE_WOOLY=1 srun -w gpu01 --gres=woolyai_vram:5 printenv SITE WOOLYAI_RESERVED_VRAM_MIB"))
                .containsExactly("5", "ours");
    }

    @Test
    @Order(7)
    void anApptainerContainerComputesThroughWoolyOnlyInAJobThatOptedIn() {
        Assumptions.assumeTrue(
                site.lab().exec("gpu01", "test", "-x", APPTAINER).exitCode() == 0,
                "the lab gets Apptainer by micromamba, on 24.11");
        site.lab().upload(Lab.CHECKOUT.resolve("templates/sanity-sums.py"), "gpu01", "/srv/sums.py");
        // The image has the host's programs and bare libcuda, and nothing of /usr/local.
        site.sh(
                "gpu01",
                "mkdir -p /srv/box && cd /srv/box && mkdir -p etc tmp var/tmp usr/bin usr/lib usr/lib64 && ln -s usr/bin usr/lib usr/lib64 . && cp /srv/sums.py . && cp -r /etc/lab /etc/machine-id /etc/alternatives etc");
        String inside = "srun -w gpu01 --gres=woolyai_vram:4000 " + APPTAINER
                + " -s exec --cleanenv /srv/box python3 /sums.py '(WOOLY)'";
        String binds = "PATH=/opt/apptainer/bin:$PATH APPTAINER_BIND=/usr/bin,/usr/lib,/usr/lib64 ";
        assertThat(asUser(binds + "USE_WOOLY=1 " + inside).expectExit(1).output())
                .contains("without (WOOLY)");

        site.set(ALWAYS + "wooly_apptainer: true");
        site.apply().expectExit(0);

        assertThat(asUser(binds + "USE_WOOLY=1 " + inside).expectExit(0).output())
                .contains("sanity passed")
                .doesNotContain("INFO", "WARNING", "ld.so");
        assertThat(asUser(binds + inside).expectExit(1).output()).contains("without (WOOLY)");
    }

    private static void passesTheTable() throws IOException {
        SoftAssertions softly = new SoftAssertions();
        for (String row : Files.readAllLines(FILES.resolve("injection-cases.csv"))) {
            if (!row.startsWith("#")) {
                String[] fields = row.split(" \\| ");
                Result result = asUser(fields[1]);
                softly.assertThat(result.exitCode())
                        .as("%s: %s", fields[0], result)
                        .isEqualTo(Integer.valueOf(fields[2]));
                softly.assertThat(String.join(";", lines(result)))
                        .as("%s: %s", fields[0], result)
                        .isEqualTo(fields[3]);
            }
        }
        softly.assertAll();
    }

    private static void costsOneCallForEachNode() {
        String wide = "srun -w gpu[01-02] -n 256 --overcommit --gres=woolyai_vram:1000 task";
        long before = questions();
        assertThat(lines(wide)).hasSize(256).allMatch(line -> line.endsWith(" - - -"));
        assertThat(questions()).isEqualTo(before);

        assertThat(lines("USE_WOOLY=1 " + wide)).hasSize(256).allMatch(line -> line.endsWith(" 1000 OURS -"));
        assertThat(questions()).isEqualTo(before + 2);
    }

    /** How often the controller has been asked about one job, by its own count. */
    private static long questions() {
        return Long.parseLong(
                "0" + site.sh("ctl", "sdiag | sed -n 's/.*REQUEST_JOB_INFO_SINGLE .* count:\\([0-9]*\\) .*/\\1/p'"));
    }

    private static Result asUser(String command) {
        return site.lab().asUser("ctl", "timeout", "100", "bash", "-c", command);
    }

    private static List<String> lines(String command) {
        return lines(asUser(command).expectExit(0));
    }

    /** The tasks' own lines, and the start of ours. */
    private static List<String> lines(Result result) {
        return Stream.concat(
                        result.stdout().lines(), result.stderr().lines().filter(line -> line.startsWith("wooly: ")))
                .map(line -> line.replace(Site.PRELOAD, "OURS").replaceFirst("^(wooly: [^,;]*).*", "$1"))
                .sorted()
                .toList();
    }
}
