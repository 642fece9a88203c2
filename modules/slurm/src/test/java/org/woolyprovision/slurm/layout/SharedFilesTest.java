package org.woolyprovision.slurm.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Result;

class SharedFilesTest {
    @TempDir
    Path folder;

    @Test
    void theWaitEndsOnlyWhenTheNewBytesShow() throws IOException, InterruptedException {
        Process wait = await(Files.writeString(folder.resolve("slurm conf"), "old"), 60);
        assertThat(wait.waitFor(300, TimeUnit.MILLISECONDS)).isFalse();

        Files.writeString(folder.resolve("slurm conf"), "new");

        assertThat(wait.waitFor()).isZero();
    }

    @Test
    void aFileThatNeverShowsIsNamed() throws IOException, InterruptedException {
        Process wait = await(folder.resolve("gres.conf"), 0);

        assertThat(wait.getInputStream()).hasContent(folder + "/gres.conf\n");
        assertThat(wait.waitFor()).isOne();
    }

    private static Process await(Path file, int seconds) throws IOException {
        Command command = SharedFiles.await(
                        Map.of(file.toString(), Content.of("new").sha256()), Duration.ofSeconds(seconds), Result.OK)
                .commands()
                .get(0)
                .command();
        List<String> words =
                new ArrayList<>(List.of("sh", "-c", command.script().orElseThrow(), "sh"));
        words.addAll(command.words());
        return new ProcessBuilder(words).start();
    }
}
