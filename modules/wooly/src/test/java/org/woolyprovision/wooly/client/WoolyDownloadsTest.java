package org.woolyprovision.wooly.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.testing.LocalHost;

class WoolyDownloadsTest extends WithOwnCache {
    private volatile String release = "first";

    @Test
    void anAddressThatGivesOtherFilesIsRefusedWithAnyCacheUntilTheirChecksumsAreGiven(@TempDir Path controller)
            throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            byte[] library = Libraries.elf(release);
            exchange.sendResponseHeaders(200, library.length);
            exchange.getResponseBody().write(library);
            exchange.close();
        });
        server.start();
        Path record = controller.resolve("record");
        Function<Optional<Map<String, String>>, WoolyDownloads.Args> args = checksums -> new WoolyDownloads.Args(
                List.of(new ClientSource(
                        Optional.empty(),
                        Optional.of("http://localhost:" + server.getAddress().getPort() + "/v1?token=hush"),
                        Optional.empty(),
                        "",
                        List.of("lib.so"),
                        checksums)),
                new HostPath(record.toString()));
        try (LocalHost host = new LocalHost()) {
            host.apply(new WoolyDownloads(), args.apply(Optional.empty()));
            assertThat(record)
                    .content()
                    .contains(Content.of(Libraries.elf("first")).sha256())
                    .doesNotContain("hush");
            assertThat(host.plan(new WoolyDownloads(), args.apply(Optional.empty()))
                            .changes())
                    .isEmpty();

            release = "second";
            System.setProperty(
                    LibraryCache.FOLDER_PROPERTY, cache.resolve("another").toString());
            assertThatThrownBy(() -> host.plan(new WoolyDownloads(), args.apply(Optional.empty())))
                    .hasMessageContaining("is not the file that it was");

            host.apply(
                    new WoolyDownloads(),
                    args.apply(Optional.of(
                            Map.of("lib.so", Content.of(Libraries.elf("second")).sha256()))));
            assertThat(host.plan(new WoolyDownloads(), args.apply(Optional.empty()))
                            .changes())
                    .isEmpty();
        } finally {
            server.stop(0);
        }
    }
}
