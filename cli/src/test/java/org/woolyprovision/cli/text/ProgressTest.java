package org.woolyprovision.cli.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.woolyprovision.cli.terminal.Output;
import org.woolyprovision.cli.terminal.SafeText;
import org.woolyprovision.engine.report.RunListener;

class ProgressTest {
    private final ByteArrayOutputStream terminal = new ByteArrayOutputStream();
    private final Progress progress = new Progress(new Output(terminal, false), RunListener.SILENT);

    @BeforeEach
    void startTask() {
        progress.taskStarted("wooly_server : Wait until the server is ready", List.of("gpu01", "gpu02", "gpu03"));
        progress.hostFinished("gpu01");
    }

    @Test
    void itSaysWhoIsWaitedForAndShortensTheTaskFirst() {
        assertThat(drawn(120))
                .isEqualTo("[1:05] wooly_server : Wait until the server is ready  1/3 hosts, waiting for gpu[02-03]");
        assertThat(drawn(70)).isEqualTo("[1:05] wooly_server : Wait unti...  1/3 hosts, waiting for gpu[02-03]");
    }

    @Test
    void itFitsAnyWidth() {
        progress.taskStarted("日本語\t\n".repeat(20), List.of("gpu01"));
        for (int columns = 1; columns < 100; columns++) {
            assertThat(SafeText.width(drawn(columns))).isLessThan(columns);
        }
    }

    @Test
    void closingTakesItAwayForGood() {
        drawn(80);
        terminal.reset();
        progress.close();
        assertThat(progress.draw(80, Duration.ZERO)).isFalse();
        assertThat(terminal.toString(UTF_8)).isEqualTo("\r\033[K");
    }

    private String drawn(int columns) {
        terminal.reset();
        progress.draw(columns, Duration.ofSeconds(65));
        return terminal.toString(UTF_8).replaceAll("\r|\033\\[[?0-9]*[Khl]", "");
    }
}
