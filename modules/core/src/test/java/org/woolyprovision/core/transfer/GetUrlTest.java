package org.woolyprovision.core.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;

@Tag("slow")
class GetUrlTest {
    private static final String SUM = Content.of("payload").sha256();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private Bench bench;
    private HttpServer server;
    private String site;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        bench = new Bench(folder);
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        site = "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @AfterEach
    void stop() {
        server.stop(0);
        bench.close();
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        requests.add(path);
        Function<String, String> header =
                name -> String.valueOf(exchange.getRequestHeaders().getFirst(name));
        byte[] body = "payload".getBytes(UTF_8);
        int status = 200;
        switch (path) {
            case "/file" -> {}
            case "/cached" -> status = header.apply("If-Modified-Since").endsWith("GMT") ? 304 : 200;
            case "/moved" -> {
                exchange.getResponseHeaders().add("Location", "/file?token=1");
                status = 302;
            }
            case "/named" ->
                exchange.getResponseHeaders().add("Content-Disposition", "attachment; filename=\"../../a b\"");
            case "/SUMS" -> body = ("00  other\n" + SUM + " *./file\n").getBytes(UTF_8);
            case "/private" -> {
                exchange.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"x\"");
                String login = "Basic " + Base64.getEncoder().encodeToString("me:p\"a\\s s".getBytes(UTF_8));
                status = header.apply("Authorization").equals(login)
                                && header.apply("X-Key").equals("$(k)")
                        ? 200
                        : 401;
            }
            default -> {
                Path file = bench.sources.resolve(path.substring(1));
                status = Files.exists(file) ? 200 : 404;
                body = status == 200 ? Files.readAllBytes(file) : body;
            }
        }
        exchange.sendResponseHeaders(status, status == 304 ? -1 : body.length);
        try (exchange) {
            if (status != 304) {
                exchange.getResponseBody().write(body);
            }
        }
    }

    private String url(String path) {
        return "url: '" + site + path + "', ";
    }

    @Test
    void aNewFileAndAReplacedOneKeepTheContract() throws IOException {
        bench.contract("get_url", url("/file") + "dest: ROOT/new, mode: '0600'");
        Files.writeString(bench.root.resolve("old"), "old");
        bench.contract("get_url", url("/file") + "dest: ROOT/old, backup: true");
        bench.contract("get_url", "url: 'file://ROOT/old', dest: ROOT/copy");
    }

    @Test
    void aFileWithTheChecksumIsNotAskedForAgain() {
        String task = url("/file") + "dest: ROOT/f, checksum: 'sha256:" + site + "/SUMS'";
        assertThat(bench.apply("get_url", task).result().values())
                .containsEntry("status_code", 200L)
                .containsEntry("msg", "OK (7 bytes)")
                .containsEntry("size", 7L);
        assertThat(bench.apply("get_url", task).changed()).isFalse();
        assertThat(requests).containsExactly("/SUMS", "/file", "/SUMS");
    }

    @Test
    void aServerWithNothingNewerIsBelievedUnlessForced() throws IOException {
        Path file = Files.writeString(bench.root.resolve("f"), "edited");
        assertThat(bench.apply("get_url", url("/cached") + "dest: ROOT/f")
                        .result()
                        .values())
                .containsEntry("status_code", 304L);
        assertThat(file).hasContent("edited");
        bench.apply("get_url", url("/cached") + "dest: ROOT/f, force: true");
        assertThat(file).hasContent("payload");
    }

    @Test
    void theServerNamesAFileButNotItsFolder() {
        bench.apply("get_url", url("/moved") + "dest: ROOT");
        bench.apply("get_url", url("/named") + "dest: ROOT/");
        assertThat(bench.root.toFile().list()).containsExactlyInAnyOrder("file", "a b");
    }

    @Test
    void aFailedDownloadLeavesNothingAndShowsNoToken() {
        assertThat(bench.failure("get_url", url("/gone?token=secret") + "dest: ROOT/f"))
                .contains("HTTP Error 404")
                .doesNotContain("secret");
        assertThat(bench.failure("get_url", url("/file") + "dest: ROOT/f, checksum: 'md5:00'"))
                .contains("did not match");
        assertThat(bench.failure("get_url", url("/private") + "dest: ROOT/f")).contains("401");
        assertThat(bench.root).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"curl", "wget"})
    void eitherProgramLogsInWithNoSecretInItsArguments(String program) {
        bench.shell("""
                mkdir bin; for each in cat mktemp rm; do cp "$(command -v $each)" bin; done
                printf '#!/bin/sh\\necho "$*" >%%s/arguments; exec %%s "$@"\\n' "$PWD" "$(command -v %1$s)" >bin/%1$s
                chmod +x bin/%1$s""".formatted(program));
        UrlOptions access = new UrlOptions(
                Optional.of("me"),
                Optional.of("p\"a\\s s"),
                false,
                false,
                false,
                false,
                true,
                Optional.empty(),
                Optional.empty(),
                List.of(),
                Map.of("X-Key", "$(k)"),
                List.of(),
                "agent",
                true,
                10);
        Command command =
                Source.of(new Url(site + "/private"), access, Map.of()).command("emit");
        CommandResult result = bench.run(command.withEnvironment(Map.of("PATH", bench.sources + "/bin")));
        assertThat(result.stdout()).isEqualTo("payload");
        assertThat(Response.of(result).summary()).isEqualTo("OK (7 bytes)");
        assertThat(bench.shell("cat arguments")).doesNotContain("private", "s s", "(k)");
    }

    @Test
    void anArchiveIsUnpackedFromItsUrl() {
        bench.shell("mkdir d; head -c 300000 /dev/urandom >d/f; tar -czf a.tgz d");
        bench.contract("unarchive", "src: '" + site + "/a.tgz', dest: ROOT, remote_src: true");
        UnarchiveTest.zip(bench, "d/f", "text");
        bench.contract("unarchive", "src: '" + site + "/a.zip', dest: ROOT, remote_src: true");
        assertThat(bench.failure("unarchive", "src: '" + site + "/gone', dest: ROOT, remote_src: true"))
                .contains("404");
    }
}
