package org.woolyprovision.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.module.WrittenTask;
import org.woolyprovision.engine.module.WrittenTask.Variables;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.testing.Applied;
import org.woolyprovision.engine.testing.HostRun;
import org.woolyprovision.engine.testing.LocalHost;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.SlurmRelease;

/** The core modules that need root, systemd, apt or dnf. */
@NeedsLab
@ParameterizedClass(name = "the node image of Slurm {0}")
@EnumSource(value = SlurmRelease.class, names = "V24_11")
class CoreModulesIT {
    private static final ModuleRegistry REGISTRY = ModuleRegistry.load();
    private static final String NODE = "cpu01";
    private static final String SLEEPS = "ExecStart=/bin/sleep infinity\nExecReload=/bin/true";

    private static Lab lab;
    private static LocalHost host;
    private static PackageNode node;

    @Parameter
    SlurmRelease release;

    @BeforeParameterizedClassInvocation
    static void boot(SlurmRelease release) {
        lab = Lab.up(release);
        host = new LocalHost(new NodeConnection(lab, NODE));
        node = PackageNode.equip(lab, NODE);
    }

    @AfterParameterizedClassInvocation
    static void tearDown() {
        if (lab != null) {
            host.close();
            lab.close();
        }
    }

    @Test
    void aDryRunIsExactForAUnitThatIsOnlyPlannedAndUndoingStopsIt() {
        WrittenTask started = task("systemd", "name: fresh, state: started, enabled: true, daemon_reload: true");
        WrittenTask[] tasks = {
            unit("fresh", SLEEPS), started, task("service", "name: fresh.service, state: restarted"), started
        };
        List<String> planned = steps(true, tasks);
        assertThat(planned).containsSubsequence("enable fresh.service", "start fresh.service", "restart fresh.service");
        assertThat(property("fresh", "LoadState")).isEqualTo("not-found");

        HostRun run = host.start(false);
        assertThat(steps(run, tasks)).isEqualTo(planned);
        assertThat(List.of(property("fresh", "ActiveState"), property("fresh", "UnitFileState")))
                .containsExactly("active", "enabled");
        assertThat(steps(false, tasks[0], started)).isEmpty();

        host.undo(run);
        assertThat(property("fresh", "ActiveState")).isEqualTo("inactive");
        lab.exec(NODE, "test", "-L", "/etc/systemd/system/multi-user.target.wants/fresh.service")
                .expectExit(1);
    }

    @Test
    void anInstanceOfAPlannedTemplateIsReloadedOnlyOnceItRuns() {
        WrittenTask reloaded = task("systemd", "name: each@one, state: reloaded");
        assertThat(planThenApply(unit("each@", SLEEPS), reloaded, reloaded))
                .endsWith("start each@one.service", "reload each@one.service");
    }

    @Test
    void aMaskedUnitStartsOnlyWhenUnmaskedAndIsThenStillEnabled() {
        assertThat(planThenApply(task("systemd", "name: slurmd, masked: true, state: stopped")))
                .containsExactly("mask slurmd.service", "stop slurmd.service");
        assertThatThrownBy(() -> steps(true, task("systemd", "name: slurmd, state: started")))
                .hasMessageContaining("masked: false");
        assertThat(planThenApply(task("systemd", "name: slurmd, masked: false, enabled: true, state: started")))
                .containsExactly("unmask slurmd.service", "start slurmd.service");
    }

    @Test
    void aUnitThatWaitsForItsNextTryIsNotStarted() {
        steps(
                false,
                unit(
                        "looping",
                        "ExecStart=/bin/sh -c 'test -e /run/mended && exec sleep infinity'\nRestart=always\nRestartSec=1h"));
        lab.exec(NODE, "systemctl", "start", "looping");
        Await.until("it has died", () -> property("looping", "SubState").equals("auto-restart"));
        lab.write(NODE, "/run/mended", "");
        assertThat(planThenApply(task("systemd", "name: looping, state: started")))
                .hasSize(1);
        assertThat(property("looping", "SubState")).isEqualTo("running");
    }

    @Test
    void aFailedStartShowsTheLogAndTheStartLimitDoesNotBlockTheNext() {
        String service =
                "Type=oneshot\nRemainAfterExit=yes\nExecStart=/bin/cat /run/licence\nStartLimitInterval=1h\nStartLimitBurst=1";
        steps(false, unit("limited", service));
        WrittenTask started = task("systemd", "name: limited, state: started");
        assertThat(host.apply(started, Variables.NONE).result().message()).contains("/run/licence: No such file");
        lab.write(NODE, "/run/licence", "");
        lab.exec(NODE, "systemctl", "start", "limited").expectExit(1);
        assertThat(planThenApply(started)).containsExactly("start limited.service");
    }

    @Test
    void anUnknownUnitIsNamed() {
        assertThatThrownBy(() -> steps(true, task("systemd", "name: nothing, state: stopped")))
                .hasMessageContaining("systemd has no unit nothing.service");
    }

    @Test
    void waitingEndsWhenASlowServerListensAndWhenItStops() {
        assertThat(planThenApply(
                        unit("slow", "ExecStart=/bin/sh -c 'sleep 1; exec busybox httpd -f -p 127.0.0.1:8123 -h /srv'"),
                        task("systemd", "name: slow, state: started"),
                        task("wait_for", "port: 8123, timeout: 60"),
                        task("systemd", "name: slow, state: stopped"),
                        task("wait_for", "port: 8123, state: stopped, timeout: 60")))
                .endsWith("start slow.service", "stop slow.service");
        assertThat(host.apply(task("wait_for", "port: 8123, timeout: 0"), Variables.NONE)
                        .result()
                        .message())
                .isEqualTo("Timeout when waiting for 127.0.0.1:8123");
    }

    /** The contract of every module, for those whose changes lie outside any one folder. */
    @ParameterizedTest(name = "{1}: {2}")
    @CsvFileSource(resources = "contract.txt", delimiter = '|', quoteCharacter = '`')
    void aModuleKeepsTheContract(String setup, String module, String arguments) {
        node.reset(setup);
        WrittenTask task = task(module, arguments);
        String start = node.stateOfWhatIsInstalled();
        List<String> planned;
        try (HostRun dry = host.start(true)) {
            planned = changes(dry, task);
            assertThat(changes(dry, task))
                    .as("planning again, over the dry run's own changes")
                    .isEmpty();
        }
        PackageNode.requireSame("the node after a dry run", node.stateOfWhatIsInstalled(), start);

        HostRun real = host.start(false);
        assertThat(steps(real, task)).isNotEmpty().isEqualTo(planned);
        assertThat(node.stateOfWhatIsInstalled()).isNotEqualTo(start);
        assertThat(steps(true, task)).as("planning again in a new run").isEmpty();

        host.undo(real);
        PackageNode.requireSame("the node after undoing", node.stateOfWhatIsInstalled(), start);
    }

    @Test
    void anUndoLeavesWhatLaterPackagesNeed() {
        node.reset("");
        HostRun run = host.start(false);
        steps(run, task("apt", "name: tiny-tool"));
        steps(false, task("apt", "deb: /srv/loose/tiny-loose_1.deb"));
        host.undo(run);
        assertThat(node.stateOfWhatIsInstalled())
                .contains("installed tiny-lib", "installed tiny-loose")
                .doesNotContain("tiny-tool");
    }

    @Test
    void whatOnlyNewListsOrADownloadCanTellIsDecidedOnTheHost() {
        node.reset("""
                apt-get -qy install tiny-tool=1.0
                busybox httpd -p 127.0.0.1:8124 -h /srv/loose
                sed -i '/main/s/^/#/' /etc/apt/sources.list
                apt-get -q update
                sed -i 's/^#//' /etc/apt/sources.list
                """);
        for (String arguments : List.of(
                "name: tiny-tool, state: latest, update_cache: true",
                "deb: 'http://127.0.0.1:8124/tiny-loose_1.deb'")) {
            for (boolean first : List.of(true, false)) {
                assertThat(host.apply(task("apt", arguments), Variables.NONE)
                                .result()
                                .values())
                        .containsEntry("changed", first);
            }
        }
        assertThat(node.state()).contains("installed tiny-tool 2.0", "installed tiny-loose");
    }

    @Test
    void aNewOwnerDoesNotCostAProgramItsSetUserBit() {
        steps(false, task("copy", "dest: /srv/program, content: x, mode: '4755'"));
        WrittenTask owned = task("file", "path: /srv/program, owner: user1, group: 0, mode: '4755'");
        assertThat(planThenApply(owned, owned)).hasSize(1);
        assertThat(lab.exec(NODE, "stat", "-c", "%U %G %a", "/srv/program").text())
                .isEqualTo("user1 root 4755");
    }

    @Test
    void setupKnowsTheDistributionAndItsManagers() {
        assertThat(host.plan(task("setup", ""), Variables.NONE).known().variables())
                .containsEntry("ansible_hostname", NODE)
                .containsEntry("ansible_os_family", "Debian")
                .containsEntry("ansible_distribution_major_version", release == SlurmRelease.V22_05 ? "12" : "13")
                .containsEntry("ansible_service_mgr", "systemd")
                .containsEntry("ansible_pkg_mgr", "apt");
    }

    private static WrittenTask task(String module, String arguments) {
        return WrittenTask.of(REGISTRY, module, arguments);
    }

    private static WrittenTask unit(String name, String service) {
        String text = "[Service]\n" + service + "\n[Install]\nWantedBy=multi-user.target\n";
        return WrittenTask.of(
                REGISTRY, "copy", Map.of("dest", "/etc/systemd/system/" + name + ".service", "content", text));
    }

    private static List<String> planThenApply(WrittenTask... tasks) {
        List<String> planned = steps(true, tasks);
        assertThat(steps(false, tasks)).as("what was applied, against the plan").isEqualTo(planned);
        return planned;
    }

    private static List<String> steps(boolean dryRun, WrittenTask... tasks) {
        return steps(host.start(dryRun), tasks);
    }

    /** What each change was about. Every task must succeed. */
    private static List<String> steps(HostRun run, WrittenTask... tasks) {
        try (run) {
            List<String> steps = new ArrayList<>();
            for (WrittenTask task : tasks) {
                steps.addAll(changes(run, task));
            }
            return steps;
        }
    }

    private static List<String> changes(HostRun run, WrittenTask task) {
        Applied applied = run.task(task, Variables.NONE);
        assertThat(applied.result().verdict()).as(applied.result().message()).isEqualTo(Result.Verdict.OK);
        return applied.reports().stream()
                .filter(report -> report.action() != ChangeReport.Action.CHECK)
                .map(ChangeReport::subject)
                .toList();
    }

    private static String property(String unit, String name) {
        return lab.exec(NODE, "systemctl", "show", "--value", "--property=" + name, unit)
                .text();
    }
}
