package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
@Timeout(60)
class InterruptTest {
    @TempDir
    Path folder;

    /** A terminal signals the whole process group, and {@code kill} the program alone. */
    @ParameterizedTest
    @CsvSource({"kill -s INT -- -%d, 130", "kill -s TERM %d, 143"})
    void aSignalEndsTheLocalCommandInHand(String kill, int exit) throws Exception {
        new SiteFolder(folder).withHosts().tasks("- {name: Wait, shell: 'echo $$ >new; mv new pid; exec sleep 120'}");
        Process program = start();
        while (program.isAlive() && !Files.exists(folder.resolve("pid"))) {
            Thread.sleep(20);
        }
        String command = Files.readString(folder.resolve("pid")).strip();

        String send = kill.replace("%d", Long.toString(program.pid()));
        assertThat(new ProcessBuilder("/bin/sh", "-c", send).start().waitFor()).isZero();

        assertThat(program.waitFor()).isEqualTo(exit);
        assertThat(folder.resolve("output")).content().contains("interrupted during \"Wait\"");
        while (isRunning(command)) {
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
