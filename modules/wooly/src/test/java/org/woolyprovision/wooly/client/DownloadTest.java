package org.woolyprovision.wooly.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.engine.plan.TaskFailure;

class DownloadTest extends WithOwnCache {
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private String base;

    @BeforeEach
    void startAServer() throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        base = "http://127.0.0.1:" + server.getAddress().getPort();
        Libraries.NAMES.forEach(name -> serve("/v1/" + name, exchange -> send(exchange, Libraries.elf(name))));
        server.start();
    }

    @AfterEach
    void stopIt() {
        server.stop(0);
    }

    @Test
    void aReleaseIsFetchedOnceAndServesWithTheServerGone() {
        ClientSource release = new ClientSource(
                Optional.of("v1"), Optional.empty(), Optional.empty(), base + "/", Libraries.NAMES, Optional.empty());
        Libraries.assertWhole(release.libraries());
        server.stop(0);

        Libraries.assertWhole(release.libraries());
        assertThat(requests).containsExactly("/v1/libpreload.so", "/v1/libwooly.so");
    }

    @ParameterizedTest
    @CsvSource({"/v1,''", "/v1/,''", "/v1#files,''", "/v1/?token=a/b,?token=a/b"})
    void aFoldersQueryGoesWithEachFile(String path, String query) {
        Libraries.assertWhole(url(path).libraries());
        assertThat(requests).containsExactly("/v1/libpreload.so" + query, "/v1/libwooly.so" + query);
    }

    @ParameterizedTest
    @ValueSource(ints = {301, 302, 307, 308})
    void anArchiveIsFetchedThroughARedirect(int status) throws IOException {
        byte[] archive = Libraries.packed().as("tar.gz");
        serve("/client.tar.gz", exchange -> redirect(exchange, status, "blob?signature=1"));
        serve("/blob", exchange -> send(exchange, archive));

        Libraries.assertWhole(url("/client.tar.gz?token=secret").libraries());
    }

    @ParameterizedTest
    @CsvSource({
        "missing,answered 404",
        "page,not a whole Linux library",
        "cut,failed",
        "huge,larger than 16 GiB",
        "cut with no length,not a whole Linux library",
        "loop,redirects without end",
        "file,other than an http address"
    })
    void aBadSecondFileLeavesNothingInTheCacheAndHidesTheToken(String fault, String words) {
        server.removeContext("/v1/libwooly.so");
        serve("/v1/libwooly.so", exchange -> {
            switch (fault) {
                case "missing" -> exchange.sendResponseHeaders(404, -1);
                case "page" -> send(exchange, "<html>Sign in</html>".repeat(9).getBytes(UTF_8));
                case "huge" -> {
                    exchange.sendResponseHeaders(200, 17L << 30);
                    exchange.getResponseBody().flush();
                }
                case "loop" -> redirect(exchange, 302, "libwooly.so?token=secret");
                case "file" -> redirect(exchange, 302, cache.toUri() + "?token=secret");
                default -> {
                    exchange.sendResponseHeaders(200, fault.equals("cut") ? 1000 : 0);
                    exchange.getResponseBody().write(Libraries.elf(""), 0, fault.equals("cut") ? 256 : 100);
                    exchange.getResponseBody().flush();
                }
            }
        });

        assertThatThrownBy(url("/v1?token=secret")::libraries)
                .isInstanceOf(TaskFailure.class)
                .hasMessageContainingAll(base + "/v1/libwooly.so", words, "wooly_client_source")
                .hasMessageNotContaining("secret");
        assertThat(cache).isEmptyDirectory();
    }

    @Test
    void aPageInPlaceOfAnArchiveIsAskedForOnceHoweverManyNodesNeedIt() {
        serve("/client.zip", exchange -> send(exchange, "<html>Sign in</html>".getBytes(UTF_8)));
        for (int node = 0; node < 2; node++) {
            assertThatThrownBy(url("/client.zip?token=secret")::libraries)
                    .hasMessageContaining("wooly_client_url cannot be unpacked")
                    .hasMessageNotContaining("secret");
        }

        assertThat(requests).hasSize(1);
        assertThat(cache).isEmptyDirectory();
    }

    @Test
    void aRedirectMayGainTlsAndMayNotLoseIt() throws IOException {
        assertThat(Download.redirected(URI.create("http://files.example/a"), "https://files.example/a"))
                .hasScheme("https");
        assertThatThrownBy(() -> Download.redirected(URI.create("https://files.example/a"), "http://files.example/a"))
                .hasMessageContaining("from https to http");
    }

    @ParameterizedTest
    @CsvFileSource(resources = "proxies.csv", delimiter = '|')
    void theEnvironmentChoosesTheProxy(URI address, String settings, String expected) {
        Map<String, String> environment = Stream.ofNullable(settings)
                .flatMap(text -> Stream.of(text.split(";")))
                .map(setting -> setting.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        Proxy proxy = Download.proxyFor(address, environment);

        assertThat(proxy.address() instanceof InetSocketAddress at ? at.getHostString() + ":" + at.getPort() : "direct")
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"socks5://me:secret@proxy.example:1080", "https://proxy.example", "proxy.example:99999"})
    void aProxyThatCannotBeUsedIsNotPassedBy(String setting) {
        assertThatThrownBy(
                        () -> Download.proxyFor(URI.create("https://files.example/a"), Map.of("https_proxy", setting)))
                .hasMessageContaining("https_proxy is not of the form")
                .hasMessageNotContaining("secret");
    }

    private ClientSource url(String path) {
        return new ClientSource(
                Optional.empty(), Optional.of(base + path), Optional.empty(), "", Libraries.NAMES, Optional.empty());
    }

    private void serve(String path, HttpHandler handler) {
        server.createContext(path, exchange -> {
            requests.add(exchange.getRequestURI().toString());
            handler.handle(exchange);
            // Closing a body that is cut short throws, and the server then drops the connection.
            exchange.getResponseBody().close();
        });
    }

    private static void send(HttpExchange exchange, byte[] body) throws IOException {
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
    }

    private static void redirect(HttpExchange exchange, int status, String location) throws IOException {
        exchange.getResponseHeaders().set("Location", location);
        exchange.sendResponseHeaders(status, -1);
    }
}
