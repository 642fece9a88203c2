package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
@Timeout(60)
class InterruptTest {
    @TempDir
    Path folder;

    private Process program;

    @BeforeEach
    void startARunAndWaitForItsSlowStep() throws Exception {
        new SiteFolder(folder).withHosts().write("site.yml", """
            - hosts: all
              gather_facts: false
              handlers:
                - {name: Restart, command: touch restarted}
              tasks:
                - block:
                    - name: Wait
                      shell: echo $$ >new; mv new pid; until [ -e go ]; do sleep 0.05; done; touch finished
                      notify: Restart
                    - command: touch later
                  always:
                    - command: touch tidied
            """);
        program = start();
        await(() -> Files.exists(folder.resolve("pid")));
    }

    @AfterEach
    void letItGo() throws IOException {
        Files.writeString(folder.resolve("go"), "");
        program.destroyForcibly();
    }

    /** A terminal signals the whole process group, and {@code kill} the program alone. */
    @ParameterizedTest
    @CsvSource({"kill -s INT -- -%d, 130", "kill -s TERM %d, 143"})
    void aSignalLetsTheStepInHandFinishAndSaysWhereThingsStand(String kill, int exit) throws Exception {
        signal(kill);
        Files.writeString(folder.resolve("go"), "");

        assertThat(program.waitFor()).isEqualTo(exit);
        assertThat(Stream.of("finished", "later", "tidied", "restarted")
                        .filter(name -> Files.exists(folder.resolve(name))))
                .containsExactly("finished", "tidied");
        assertThat(Files.readString(folder.resolve("output")))
                .contains(
                        "\"Restart\" is not reached on gpu01",
                        "Interrupted: 2 changes made on gpu01",
                        "run rollback 2");
        assertThat(folder.resolve("state/gpu01/owed.json")).content().contains("Restart");
        assertThat(new SiteFolder(folder).run("history").out()).contains("interrupted");
    }

    @Test
    void aSecondSignalEndsTheLocalCommandInHand() throws Exception {
        String command = Files.readString(folder.resolve("pid")).strip();
        signal("kill -s INT -- -%d");
        signal("kill -s INT -- -%d");

        assertThat(program.waitFor()).isEqualTo(130);
        assertThat(folder.resolve("output")).content().contains("interrupted during \"Wait\"");
        while (isRunning(command)) {
            Thread.sleep(20);
        }
    }

    private void signal(String kill) throws Exception {
        String send = kill.replace("%d", Long.toString(program.pid()));
        assertThat(new ProcessBuilder("/bin/sh", "-c", send).start().waitFor()).isZero();
        await(() -> Files.readString(folder.resolve("output")).contains("finishing \"Wait\""));
    }

    private void await(Callable<Boolean> condition) throws Exception {
        while (program.isAlive() && !condition.call()) {
            Thread.sleep(20);
        }
    }

    private Process start() throws IOException {
        return new ProcessBuilder(
                        "setsid",
                        "env",
                        "--default-signal=INT",
                        System.getProperty("java.home") + "/bin/java",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "apply",
                        folder.resolve("site.yml").toString(),
                        "--limit=gpu01")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile())
                .start();
    }

    /** In a container, nothing may reap an orphan that has ended. */
    private static boolean isRunning(String process) {
        try {
            return !Files.readString(Path.of("/proc", process, "status")).contains("(zombie)");
        } catch (IOException gone) {
            return false;
        }
    }
}
