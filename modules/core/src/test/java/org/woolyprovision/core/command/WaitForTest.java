package org.woolyprovision.core.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.module.WrittenTask;
import org.woolyprovision.engine.module.WrittenTask.Variables;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.testing.LocalHost;

@Tag("slow")
class WaitForTest {
    private final LocalHost host = new LocalHost();
    private ServerSocket server;

    @BeforeEach
    void listen() throws IOException {
        server = new ServerSocket(0, 5, InetAddress.getByName("127.0.0.1"));
    }

    @AfterEach
    void close() throws IOException {
        server.close();
        host.close();
    }

    private Result await(String arguments) {
        WrittenTask task =
                WrittenTask.of(ModuleRegistry.load(), "wait_for", "port: " + server.getLocalPort() + ", " + arguments);
        return host.apply(task, Variables.NONE).result();
    }

    @Test
    void aPortIsDrainedOnceOnlyExcludedHostsAreConnected() throws IOException {
        assertThat(await("state: drained, timeout: 0").verdict()).isEqualTo(Result.Verdict.OK);
        try (Socket client = new Socket(server.getInetAddress(), server.getLocalPort())) {
            assertThat(await("state: drained, timeout: 0").message()).endsWith(client.getPort() + " to drain");
            assertThat(await("state: drained, timeout: 0, host: 0.0.0.0, exclude_hosts: [127.0.0.1]")
                            .verdict())
                    .isEqualTo(Result.Verdict.OK);
        }
    }

    @Test
    void aPortMustSayWhatIsSearchedFor() {
        for (String greeting : List.of("busy", "SSH-2.0")) {
            CompletableFuture<Void> served = CompletableFuture.runAsync(() -> {
                try (Socket client = server.accept()) {
                    client.getOutputStream().write(greeting.getBytes(UTF_8));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            assertThat(await("search_regex: 'SSH-\\d', timeout: " + (greeting.equals("busy") ? 0 : 30))
                            .verdict())
                    .isEqualTo(greeting.equals("busy") ? Result.Verdict.FAILED : Result.Verdict.OK);
            served.join();
        }
    }
}
