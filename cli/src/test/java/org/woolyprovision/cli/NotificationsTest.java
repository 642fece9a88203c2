package org.woolyprovision.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.cli.SiteFolder.Ran;

@Tag("slow")
class NotificationsTest {
    private static final String LOG = "--notify-command=echo \"$WOOLY_DRIFT_SUMMARY\" >>told";
    private static final String HOOK = "--notify-webhook-file=hook";
    private static final String COPY = "- copy: {dest: '{{ home }}/a.conf', content: \"one\\n\"}";

    private record Post(String path, String authorization, JsonNode body) {}

    @TempDir
    Path folder;

    private final List<Post> posts = new CopyOnWriteArrayList<>();
    private volatile int status = 204;
    private HttpServer server;
    private SiteFolder site;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            posts.add(new Post(
                    exchange.getRequestURI().getPath(),
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    new ObjectMapper().readTree(exchange.getRequestBody())));
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        });
        server.start();
        site = new SiteFolder(folder).withHosts().tasks(COPY).write("told", "");
        site.write(
                "hook",
                "\uFEFFhttp://me:hunter2@127.0.0.1:" + server.getAddress().getPort() + "/hunter2\r\n");
        Files.setPosixFilePermissions(folder.resolve("hook"), PosixFilePermissions.fromString("rw-------"));
        for (String host : List.of("gpu01", "gpu02", "gpu03")) {
            site.write(host + "/a.conf", "one\n");
        }
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private Ran drift(String... flags) {
        Ran ran = site.run(
                Stream.concat(Stream.of("drift", "site.yml", "--name=prod", "--report-dir=kept"), Stream.of(flags))
                        .toArray(String[]::new));
        assertThat(ran.all()).doesNotContain("hunter2");
        return ran;
    }

    private List<String> told() throws IOException {
        return Files.readAllLines(folder.resolve("told"));
    }

    @Test
    void theCommandHearsOfEachChangeInTheFindingsOnce() throws IOException {
        site.tasks(COPY + "\n- command: 'true'").write("gpu02/a.conf", "zero\n");
        site.run("apply", "site.yml");
        drift(LOG);
        site.write("gpu02/a.conf", "two\n");
        assertThat(drift(LOG).exit()).isEqualTo(2);
        site.write("gpu02/a.conf", "two\n");
        drift(LOG);
        site.write("gpu02/a.conf", "three\n");
        drift(LOG);
        site.write("gpu02/a.conf", "one\n");
        drift(LOG);
        assertThat(drift(LOG).exit()).isZero();

        assertThat(told())
                .containsExactly(
                        "prod: Drift on 1 of 3 hosts. Findings: 1 new, 0 gone.",
                        "prod: Drift on 1 of 3 hosts. Findings: 1 new, 1 gone.",
                        "prod: No drift on 3 hosts. Findings: 0 new, 1 gone.");
    }

    @Test
    void aCheckThatBreaksAndRecoversIsNewsBothTimes() throws IOException {
        site.tasks("- cpoy: {}");
        assertThat(drift(LOG).exit()).isEqualTo(4);
        drift(LOG);
        site.tasks(COPY);
        drift(LOG);
        assertThat(told())
                .containsExactly(
                        "prod: The check could not run.", "prod: No drift on 3 hosts. Findings: 0 new, 0 gone.");
    }

    @Test
    void theCommandGetsTheFindingsAndTheReportsAndCannotSpoilTheDocument() throws IOException {
        site.write("gpu02/a.conf", "two\n");
        Ran ran = drift(
                "--format=json", "--notify-command=tee mail; cp \"$WOOLY_DRIFT_JSON\" \"$WOOLY_DRIFT_HTML\" gpu01");
        assertThat(ran.json("outcome")).isEqualTo("drift");
        assertThat(folder.resolve("mail"))
                .content()
                .contains("\nmedium gpu02: " + folder + "/gpu02/a.conf (not applied)\n");
        assertThat(folder.resolve("gpu01"))
                .isDirectoryContaining("glob:**.json")
                .isDirectoryContaining("glob:**.html");
    }

    @Test
    void theWebhookGetsTheFindingsWithoutDiffsAndItsUrlIsInNoFile() throws IOException {
        site.write("gpu02/a.conf", "private-line\n");
        assertThat(drift(HOOK)).extracting(Ran::exit, Ran::err).containsExactly(2, "");

        assertThat(posts).singleElement().satisfies(post -> {
            assertThat(post.path()).isEqualTo("/hunter2");
            assertThat(post.authorization())
                    .isEqualTo("Basic " + Base64.getEncoder().encodeToString("me:hunter2".getBytes(UTF_8)));
            assertThat(post.body().at("/findings/0/hosts/0").asText()).isEqualTo("gpu02");
            assertThat(post.body().get("text").asText()).startsWith("prod: Drift on 1 of 3 hosts.");
            assertThat(post.body().toString()).doesNotContain("private-line");
        });
        try (Stream<Path> kept = Files.list(folder.resolve("kept"))) {
            assertThat(kept)
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file).content().doesNotContain("hunter2"));
        }
    }

    @ParameterizedTest
    @CsvSource({"500", "307"})
    void aFailedNotificationIsTriedAgainAndOnlyOnItsOwnChannel(int refusal) throws IOException {
        site.write("gpu02/a.conf", "two\n");
        status = refusal;
        Ran refused = drift(HOOK, LOG);
        assertThat(refused.exit()).isEqualTo(1);
        assertThat(refused.err()).contains("webhook failed", "status " + refusal);

        status = 200;
        assertThat(drift(HOOK, LOG).exit()).isEqualTo(2);
        drift(HOOK, LOG);
        assertThat(posts).map(post -> post.body().get("new").asInt()).containsExactly(1, 1);
        assertThat(told()).hasSize(1);
    }

    @Test
    void afterACommandThatFailedHalfwayTheAllClearIsSent() throws IOException {
        site.write("gpu02/a.conf", "two\n");
        assertThat(drift(LOG + "; echo no mailer; exit 7").err()).contains("it exited with 7: no mailer");
        site.write("gpu02/a.conf", "one\n");
        drift(LOG);
        assertThat(told()).hasSize(2).last().asString().contains("No drift");
    }

    @Test
    void aServerThatIsDownAndAReadableUrlAreReportedWithoutTheUrl() throws IOException {
        server.stop(0);
        site.write("gpu02/a.conf", "two\n");
        Files.setPosixFilePermissions(folder.resolve("hook"), PosixFilePermissions.fromString("rw-r--r--"));
        assertThat(drift(HOOK).err()).contains("the server cannot be reached", "chmod 600");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"format_version": 1, "chan                      | is damaged
            {"format_version": 1, "channels": {"command": 1}} | is damaged
            {"format_version": 2}                            | a newer wooly-provision
            """)
    void aDamagedOrNewerRecordIsRefusedAndKept(String content, String complaint) throws IOException {
        site.write("kept/prod-notified.json", content);
        Ran ran = drift(LOG);
        assertThat(ran.exit()).isEqualTo(4);
        assertThat(ran.err()).contains(complaint);
        assertThat(folder.resolve("kept/prod-notified.json")).hasContent(content);
    }
}
