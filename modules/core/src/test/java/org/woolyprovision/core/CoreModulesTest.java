package org.woolyprovision.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.module.WrittenTask;
import org.woolyprovision.engine.module.WrittenTask.Variables;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.testing.HostRun;
import org.woolyprovision.engine.testing.LocalHost;

/** What the tables cannot say. */
class CoreModulesTest {
    private static final ModuleRegistry REGISTRY = ModuleRegistry.load();

    private final LocalHost host = new LocalHost();

    @TempDir
    Path root;

    @AfterEach
    void close() {
        host.close();
    }

    private WrittenTask task(String module, String arguments) {
        return WrittenTask.of(REGISTRY, module, arguments.replace("ROOT", root.toString()));
    }

    private Outcome plan(String module, String arguments) {
        return host.plan(task(module, arguments), Variables.NONE);
    }

    @Test
    void everyModuleAndArgumentHasASentenceForTheManual() {
        assertThat(REGISTRY.all()).isNotEmpty().allSatisfy(spec -> {
            assertThat(spec.doc()).endsWith(".");
            assertThat(spec.arguments()).allMatch(argument -> argument.doc().endsWith("."));
        });
    }

    @Test
    void aDryRunEditsAndReadsAFileThatIsOnlyPlanned() {
        HostRun run = host.start(true);
        run.task(task("file", "path: ROOT/d, state: directory"), Variables.NONE);
        run.task(task("copy", "dest: ROOT/d/f, content: \"a\\n\""), Variables.NONE);
        assertThat(run.task(task("lineinfile", "path: ROOT/d/f, line: b"), Variables.NONE)
                        .diff())
                .contains(" a\n+b\n");
        assertThat(run.task(task("stat", "path: ROOT/d/f"), Variables.NONE)
                        .result()
                        .values()
                        .toString())
                .contains("checksum=05dec960e24d918b8a73a1c53bcbbaac2ee5c2e0");
        assertThat(run.plan(task("command", "cmd: 'false', creates: ROOT/d/*"), Variables.NONE)
                        .changes())
                .isEmpty();
        assertThat(root).isEmptyDirectory();
    }

    @Test
    void touchSetsTheTimeOfAFileThatExists() throws IOException {
        Path file = Files.setLastModifiedTime(Files.writeString(root.resolve("f"), "x"), FileTime.fromMillis(0));
        assertThat(host.apply(task("file", "path: ROOT/f, state: touch"), Variables.NONE)
                        .changed())
                .isTrue();
        assertThat(Files.getLastModifiedTime(file).toMillis()).isPositive();
        assertThat(file).hasContent("x");
    }

    @Test
    void anEmptyVariableCannotPlanToRemoveTheRootFolder() {
        assertThatThrownBy(() -> plan("file", "path: \"{{ '' }}/\", state: absent"))
                .hasMessageContaining("will not remove");
    }

    @Test
    void aCommandIsCheckedOnlyIfItSaysWhatItCreatesOrRemoves() {
        Change.RunCommand raw =
                (Change.RunCommand) plan("shell", "cmd: x").changes().get(0);
        Change.RunCommand guarded = (Change.RunCommand)
                plan("command", "cmd: x, chdir: ROOT, creates: f").changes().get(0);
        assertThat(raw.effect()).isEqualTo(Effect.UNCHECKED);
        assertThat(raw.command().timeout()).isZero();
        assertThat(guarded.effect()).isEqualTo(Effect.UNDECLARED);
        assertThat(guarded.touches()).containsExactly(new HostPath(root + "/f"));
    }

    @Test
    void shellTextStaysOutOfTheShellsArguments() {
        for (String shell : List.of("", ", executable: /bin/bash")) {
            WrittenTask task = task("shell", "cmd: 'cat /proc/$$/cmdline; : hunter2'" + shell);
            assertThat((String)
                            host.apply(task, Variables.NONE).result().values().get("stdout"))
                    .contains("sh")
                    .doesNotContain("hunter2");
        }
    }

    @Test
    void waitingSeesAPortOpen() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 5, InetAddress.getByName("127.0.0.1"))) {
            String port = "timeout: 0, port: " + server.getLocalPort();
            assertThat(host.apply(task("wait_for", port), Variables.NONE)
                            .result()
                            .verdict())
                    .isEqualTo(Result.Verdict.OK);
            assertThat(host.apply(task("wait_for", port + ", state: stopped"), Variables.NONE)
                            .result()
                            .message())
                    .endsWith("to stop.");
        }
    }

    @Test
    void setupSetsEachFactUnderBothNamesAndSaysSoBeforehand() {
        WrittenTask setup = task("setup", "");
        Map<String, Object> variables = host.plan(setup, Variables.NONE).known().variables();
        assertThat(variables).containsEntry("ansible_kernel", System.getProperty("os.version"));
        assertThat(((Map<?, ?>) variables.get("ansible_facts")).get("kernel"))
                .isEqualTo(System.getProperty("os.version"));
        assertThat((Long) variables.get("ansible_memtotal_mb")).isPositive();
        assertThat(variables.keySet()).allMatch(setup.call()::maySet);
        assertThat(setup.call().maySet("ansible_host")).isFalse();
    }

    @Test
    void setFactSetsTheVariablesThatItNames() {
        WrittenTask task = task("set_fact", "a: '{{ 1 + 1 }}'");
        assertThat(host.plan(task, Variables.NONE).known().variables()).hasToString("{a=2}");
        assertThat(task.call().maySet("a")).isTrue();
        assertThat(task.call().maySet("b")).isFalse();
    }

    @Test
    void oweNamesAHandlerAndChangesNothing() {
        assertThat(plan("owe", "handler: verify")).isEqualTo(Outcome.of(Result.OK.owing("verify")));
    }
}
