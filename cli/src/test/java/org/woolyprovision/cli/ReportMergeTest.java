package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.cli.SiteFolder.Ran;
import org.woolyprovision.engine.expression.Json;

/** gpu01 is as it should be, and gpu02 and gpu03 lack a file. */
@Tag("slow")
class ReportMergeTest {

    private static final Map<String, String> ANSWERS = new TreeMap<>();

    @TempDir
    static Path folder;

    private static SiteFolder site;

    @BeforeAll
    static void askEachNode() throws IOException {
        site = new SiteFolder(folder).withHosts().tasks("- copy: {dest: '{{ home }}/motd', content: hello}");
        site.run("apply", "site.yml", "-l", "gpu01");
        for (String host : List.of("gpu01", "gpu02", "gpu03")) {
            ANSWERS.put(
                    host,
                    site.run("drift", "site.yml", "-c", "local", "-l", host, "--format", "json")
                            .out());
        }
    }

    @Test
    void linesInAnyOrderOfNodesGiveTheReportOfOneCheckOfAll() throws IOException {
        Ran whole = site.run("drift", "site.yml", "--format", "json");
        Path report = folder.resolve("merged.json");

        Ran merged = merge(interleaved(), "--format", "json", "--report", report.toString());

        assertThat(merged.exit()).isEqualTo(2);
        assertThat(merged.json("drift.findings")).isEqualTo(whole.json("drift.findings"));
        assertThat(merged.json("drift.hosts")).isEqualTo(whole.json("drift.hosts"));
        assertThat(ReportSchema.read(report).required("complete").asBoolean()).isTrue();
        assertThat(merge(interleaved()).out())
                .isEqualTo(site.run("drift", "site.yml").out());
    }

    @Test
    void aFolderOfFilesAsPeopleSaveThemGivesTheSame() throws IOException {
        site.write("answers/gpu01", "\uFEFF" + ANSWERS.get("gpu01").replace("\n", "\r\n"));
        site.write("answers/gpu02.json", Json.write(Json.read(ANSWERS.get("gpu02"))));
        site.write("answers/any name", "Welcome!\n" + ANSWERS.get("gpu03").strip());

        assertThat(merge("", "answers").out()).isEqualTo(merge(interleaved()).out());
    }

    @Test
    void aReportFileServesAsWellAndSpeaksOnlyForTheNodeThatSentIt() throws IOException {
        Path report = folder.resolve("two.json");
        site.run("drift", "site.yml", "-l", "gpu01,gpu02", "--report", report.toString());

        assertThat(merge("gpu01: " + Files.readString(report).replace("\n", "")).out())
                .contains("gpu[02-03] could not be reached");
        assertThat(merge("", "two.json").out()).contains("1 finding on gpu02. gpu03 could not be reached");
    }

    @Test
    void aNodeThatGaveNoAnswerIsUnreachable() {
        Ran ran = merge(
                from("gpu01")
                        + "gpu02: ssh: connect to host gpu02 port 22: No route to host\nclush: gpu02: exited with exit code 255\n");

        assertThat(ran.exit()).isEqualTo(3);
        assertThat(ran.out()).contains("No route to host", "HIGH gpu03: connection", "gpu[02-03] could not be reached");
        assertThat(merge(from("gpu01"), "-l", "gpu01").exit()).isZero();
        assertThat(merge("").exit()).isEqualTo(3);
    }

    @Test
    void aNodeThatFloodsItsAnswerIsUnreachableAlone() {
        String flood = "x".repeat(17 << 20);
        Ran ran = merge("gpu02: {\"a\": \"" + flood + "\"}\ngpu03: {\ngpu03:  " + flood + "\ngpu03:  " + "y".repeat(99)
                + "\n" + from("gpu01"));

        assertThat(ran.exit()).isEqualTo(3);
        assertThat(ran.out()).contains("is damaged", "was cut off", "gpu[02-03] could not be reached");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "(?m)^gpu01: }$                 |                                   | 3 | was cut off",
                "\"state\": \"clean\"         | \"state\": \"fine\"             | 3 | is damaged",
                "\"started\": \"20[0-9]+        | \"started\": \"2020              | 3 | older than --max-age",
                "\"format_version\": 1          | \"format_version\": 2             | 1 | has a newer format"
            })
    void anAnswerThatCannotBeTrustedNeverPassesForAClean(String pattern, String replacement, int exit, String why) {
        Ran ran = merge(from("gpu01").replaceAll(pattern, replacement == null ? "" : replacement), "-l", "gpu01");

        assertThat(ran.exit()).isEqualTo(exit);
        assertThat(ran.out()).contains(why);
    }

    @Test
    void aNodeThatCouldNotCheckItselfFailsTheWhole() {
        String refusal = site.run("drift", "absent.yml", "--format", "json").out();

        Ran ran = merge(from("gpu01") + from("gpu02") + refusal.replaceAll("(?m)^", "gpu03: "));

        assertThat(ran.exit()).isEqualTo(1);
        assertThat(ran.out()).contains("absent.yml", "gpu03 failed");
    }

    @Test
    void ofTwoAnswersOfOneNodeTheLaterCounts() {
        String earlier = from("gpu02")
                .replace("gpu02", "gpu01")
                .replaceAll("(\"started\": )\"[^\"]*", "$1\"" + Instant.now().minusSeconds(900));

        assertThat(merge(from("gpu01") + earlier, "-l", "gpu01").exit()).isZero();
        assertThat(merge(earlier, "-l", "gpu01").exit()).isEqualTo(2);
    }

    @Test
    void failOnSetsTheExitCodeAsForDrift() {
        assertThat(merge(interleaved(), "--fail-on", "high").exit()).isZero();
    }

    @Test
    void aFileThatIsMissingIsBadInput() {
        Ran ran = merge("", "nowhere");

        assertThat(ran.exit()).isEqualTo(4);
        assertThat(ran.err()).contains("cannot read the answers in", "nowhere");
    }

    private static Ran merge(String input, String... arguments) {
        return site.typing(input)
                .run(Stream.concat(Stream.of("report", "merge"), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    private static String from(String host) {
        return ANSWERS.get(host).replaceAll("(?m)^", host + ": ");
    }

    private static String interleaved() {
        List<List<String>> each = ANSWERS.keySet().stream()
                .map(host -> from(host).lines().toList())
                .toList();
        StringBuilder all = new StringBuilder();
        for (int line = 0; line < each.get(2).size(); line++) {
            for (List<String> lines : each) {
                all.append(
                        line < lines.size() ? lines.get(line) + "\n" : "gpu02: warning: something on standard error\n");
            }
        }
        return all.toString();
    }
}
