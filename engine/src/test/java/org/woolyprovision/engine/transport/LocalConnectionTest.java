package org.woolyprovision.engine.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.woolyprovision.engine.plan.TaskFailure;

@Timeout(value = 1, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LocalConnectionTest {
    private final Connection connection = new LocalConnection(Path.of(""));

    @AfterEach
    void closeConnection() {
        connection.close();
    }

    @Test
    void becomingOneselfGivesACleanShellThatEndsWithItsInput() throws IOException {
        ShellChannel shell =
                connection.openShell(Optional.of(new Become(System.getProperty("user.name"), Optional.of("echo no"))));

        send(shell, "head -c 1000000 /dev/zero >&2; printf 'a\\0\\r\\377'");
        shell.input().close();

        assertThat(shell.output().readAllBytes()).containsExactly('a', 0, '\r', 0xff);
        assertThat(shell.errors()).isNotEmpty().hasSizeLessThan(10_000);
    }

    @Test
    void closingWakesAReaderAndAWriterWhileACommandHangs() throws IOException {
        ShellChannel shell = connection.openShell(Optional.empty());
        send(shell, "echo; while kill -0 $$; do sleep 0.1; done & wait");
        assertThat(shell.output().read()).isEqualTo('\n');
        CompletableFuture<Throwable> writer = CompletableFuture.supplyAsync(
                () -> catchThrowable(() -> shell.input().write(new byte[10_000_000])), Background::run);

        Background.run(shell::close);

        assertThat(shell.output().read()).isEqualTo(-1);
        assertThat(writer.join()).isInstanceOf(IOException.class);
    }

    @Test
    void aLoginThatNeverReachesTheShellIsGivenUpWithWhatItPrinted() {
        Function<ErrorTail, ShellChannel> waitsForInput = errors -> {
            ShellChannel shell = LocalShell.start(Path.of(""), errors);
            try {
                send(shell, "echo; printf 'Accept the terms?'; exec cat 3>&1 >/dev/null");
                assertThat(shell.output().read()).isEqualTo('\n');
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return shell;
        };

        assertThatThrownBy(() -> ShellHandshake.open(waitsForInput, Optional.empty(), Duration.ofMillis(300)))
                .isInstanceOf(UnreachableException.class)
                .hasMessageContainingAll("did not start /bin/sh", "Accept the terms?", "start-up file");
    }

    @Test
    void aSudoPasswordOfTwoLinesIsRefusedUnsent() {
        assertThatThrownBy(() -> connection.openShell(Optional.of(new Become("root", Optional.of("secret\n")))))
                .isInstanceOf(TaskFailure.class)
                .hasMessageContaining("line break")
                .hasMessageNotContaining("secret");
    }

    private static void send(ShellChannel shell, String command) throws IOException {
        shell.input().write((command + "\n").getBytes(UTF_8));
        shell.input().flush();
    }
}
