package org.woolyprovision.cli.notify;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.cli.summary.Check;
import org.woolyprovision.cli.summary.Ending;

class CommandChannelTest {
    @Test
    void aCommandThatHangsIsGivenUp(@TempDir Path folder) {
        News news = new News(Check.failed("prod", Ending.BAD_INPUT, Instant.EPOCH, List.of()), 0, 0, Optional.empty());
        assertThatThrownBy(() -> new CommandChannel("exec sleep 600", folder, Duration.ofMillis(50)).send(news))
                .hasMessageContaining("did not end");
    }
}
