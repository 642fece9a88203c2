package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.cli.SiteFolder.Ran;
import org.woolyprovision.cli.json.Fields;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.engine.drift.Cause;
import org.woolyprovision.engine.drift.CheckedHost;
import org.woolyprovision.engine.drift.Severity;
import org.woolyprovision.engine.expression.Json;

@Tag("slow")
class ReportsTest {
    private static final String LAST_COMPLETE =
            "wooly_provision_drift_last_complete_run_timestamp_seconds{name=\"prod\"} ";
    private static final String COPY = "- {name: Write, copy: {dest: '{{ home }}/a.conf', content: \"one\\n\"}}\n";

    @TempDir
    Path folder;

    private SiteFolder site;

    @BeforeEach
    void makeSite() throws IOException {
        site = new SiteFolder(folder).withHosts().tasks(COPY);
    }

    private Ran drift(String... more) {
        return site.run(Stream.concat(
                        Stream.of("drift site.yml --name prod --report r.json --report r.prom --report r.html"
                                .split(" ")),
                        Stream.of(more))
                .toArray(String[]::new));
    }

    private String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    private String mode(String name) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(name)));
    }

    @Test
    void everyFormatTellsOfTheSameFinding() throws IOException {
        site.run("apply", "site.yml");
        site.write("gpu02/a.conf", "two\n").write("gpu03/a.conf", "three\n").write("wooly-provision.toml", """
                [[silence]]
                hosts = "gpu03"
                until = 2999-01-01
                reason = "on trial"
                [[silence]]
                finding = "0123abcd"
                until = 2001-01-01
                """);
        Ran ran = drift("--format", "json");

        assertThat(ran.exit()).isEqualTo(2);
        assertThat(ran.json("drift")).isEqualTo(Json.read(read("r.json")));
        assertThat(ran.json("run.id")).isEqualTo(ran.json("drift.run_id"));
        JsonNode report = ReportSchema.read(folder.resolve("r.json"));
        assertThat(report.at("/findings/0/cause").asText()).isEqualTo("changed_on_host");
        assertThat(report.at("/findings/0/diff").asText()).contains("-two\n+one");
        assertThat(report.at("/findings/0/hosts/0/changed_at").isTextual()).isTrue();
        assertThat(report.at("/findings/1/silenced_until").asText()).isEqualTo("2999-01-01");
        assertThat(report.at("/expired_silences/0/finding").asText()).isEqualTo("0123abcd");
        assertThat(read("r.prom"))
                .contains("_findings{name=\"prod\",severity=\"medium\"} 1\n", "_silenced_findings{name=\"prod\"} 1\n")
                .contains("_hosts{name=\"prod\",state=\"drifted\"} 1\n", "host=\"gpu02\"")
                .doesNotContain("two", "gpu03");
        Document page = Jsoup.parse(read("r.html"));
        assertThat(page.select("h1").text()).isEqualTo("Drift on 1 of 3 hosts");
        assertThat(page.select(".diff del").eachText()).containsExactly("-two", "-three");
        assertThat(page.text()).contains("on trial", "2001-01-01 (expired)");
        assertThat(List.of(mode("r.json"), mode("r.html"), mode("r.prom")))
                .containsExactly("rw-------", "rw-------", "rw-r--r--");
    }

    @Test
    void theSchemaAndTheManualKnowEveryWord() throws IOException {
        String manual = Files.readString(Path.of("../docs/reports.md"));
        JsonNode schema = ReportSchema.shipped();
        Ending[] ofDrift = EnumSet.complementOf(EnumSet.of(Ending.FAULTS)).toArray(Ending[]::new);
        Map.of(
                        "/properties/outcome/enum", ofDrift,
                        "/$defs/host/properties/state/enum", CheckedHost.State.values(),
                        "/$defs/finding/properties/cause/enum", Cause.values(),
                        "/$defs/finding/properties/severity/enum", Severity.values())
                .forEach((place, constants) -> assertThat(schema.at(place))
                        .map(JsonNode::asText)
                        .containsExactlyInAnyOrderElementsOf(
                                Stream.of(constants).map(Fields::word).toList()));
        Stream.concat(schema.findValues("required").stream(), schema.get("$defs").findValues("enum").stream())
                .flatMap(JsonNode::valueStream)
                .map(JsonNode::asText)
                .filter(word -> !List.of("file", "line", "column").contains(word))
                .forEach(word -> assertThat(manual).contains("`" + word + "`"));
    }

    @Test
    void textFromAHostStaysText() throws IOException {
        String hostile = "\033[2J\u009b</script><img src=x onerror=alert(1)> \"q\" \\ \u202e ${1+1} &amp;";
        site.write("gpu01/a.conf", hostile + "\r\n").write("gpu01/said", hostile + "\nsecond line");
        site.tasks(COPY + """
                - {slurp: {src: '{{ home }}/said'}, register: said}
                - {fail: {msg: '{{ said.content | b64decode }}'}}
                """);
        assertThat(drift("-l", "gpu01", "--report-dir", "kept", "--notify-command", "cat >mail")
                        .exit())
                .isEqualTo(1);

        for (String file : List.of("r.json", "r.prom", "r.html", "mail")) {
            assertThat(read(file)).doesNotContain("\033", "\u009b", "\u202e", "\r");
        }
        JsonNode report = ReportSchema.read(folder.resolve("r.json"));
        assertThat(report.at("/findings/0/message").asText()).isEqualTo(hostile + "\nsecond line");
        String spelt = "\\x1b[2J\\x9b</script><img src=x onerror=alert(1)> \"q\" \\ \\u202e ${1+1} &amp;";
        Document page = Jsoup.parse(read("r.html"));
        assertThat(page.select("img")).isEmpty();
        assertThat(page.select("script")).hasSize(1);
        assertThat(page.select(".diff del").text()).isEqualTo("-" + spelt + "\\r");
        assertThat(page.selectFirst("p.said").wholeText()).isEqualTo(spelt + "\nsecond line");
    }

    @Test
    void whatNoLogHidesIsInNoReport() throws IOException {
        site.write("gpu01/a.conf", "old-hunter2\n")
                .tasks("- {name: Write, copy: {dest: '{{ home }}/a.conf', content: new-hunter2}, no_log: true}");
        assertThat(drift("--report-dir", "kept", "--notify-command", "cat >mail")
                        .exit())
                .isEqualTo(2);
        for (String file : List.of("r.json", "r.prom", "r.html", "mail", "kept/prod-notified.json")) {
            assertThat(read(file)).isNotBlank().doesNotContain("hunter2");
        }
    }

    @Test
    void onlyACompleteRunMovesTheTimeOfTheLastCompleteRun() throws IOException {
        site.write("r.prom", LAST_COMPLETE + "1234\n").tasks("- fail: {msg: broken}");
        assertThat(drift().exit()).isEqualTo(1);
        assertThat(read("r.prom")).contains(LAST_COMPLETE + "1234\n", "_complete{name=\"prod\"} 0\n");

        site.tasks(COPY);
        assertThat(drift().exit()).isEqualTo(2);
        assertThat(read("r.prom")).containsPattern("\\Q" + LAST_COMPLETE + "\\E\\d{10}\n");
    }

    @Test
    void aRunThatDiesOnBadInputLeavesNoGoodLookingReport() throws IOException {
        site.run("apply", "site.yml");
        assertThat(drift().exit()).isZero();
        String lastComplete = read("r.prom")
                .lines()
                .filter(line -> line.startsWith(LAST_COMPLETE))
                .findFirst()
                .orElseThrow();

        site.tasks("- cpoy: {}");
        assertThat(drift().exit()).isEqualTo(4);
        JsonNode report = ReportSchema.read(folder.resolve("r.json"));
        assertThat(report.get("outcome").asText()).isEqualTo("bad_input");
        assertThat(report.at("/errors/0/source/line").asInt()).isEqualTo(5);
        assertThat(read("r.prom"))
                .contains(lastComplete, "_exit_code{name=\"prod\"} 4\n")
                .doesNotContain("_findings");
        assertThat(Jsoup.parse(read("r.html")).text()).contains("The check could not run", "cpoy");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --report=r.txt                                          | end its name in .json, .prom or .html
            --report=                                               | the value of --report is empty
            --report=missing/r.json                                 | its folder does not exist
            --report=folder.json                                    | it is a folder
            --report=site.yml/r.json                                | cannot write the report
            --report-dir=site.yml                                   | cannot keep reports in
            --report-dir=kept --keep-reports=0                      | a whole number from 1 up
            --keep-reports=3                                        | add --report-dir
            --notify-command=true                                   | add --report-dir
            --report-dir=kept --notify-webhook-file=missing         | cannot read the webhook's file
            --report-dir=kept --notify-webhook-file=hook            | does not hold a webhook's URL
            --report-dir=kept --notify-webhook-file=http://hunter2/ | put the URL in a file
            --name=../up                                            | --name cannot be
            """)
    void aBadDestinationIsRefusedBeforeAnyHostIsContacted(String flags, String complaint) throws IOException {
        Files.createDirectory(folder.resolve("folder.json"));
        site.write("hook", "hunter2 is no URL").tasks("- {command: touch HERE/contacted, check_mode: false}");
        Ran ran = site.run(("drift site.yml " + flags).split(" "));
        assertThat(ran.exit()).isEqualTo(4);
        assertThat(ran.all()).contains(complaint).doesNotContain("hunter2");
        assertThat(folder.resolve("contacted")).doesNotExist();
    }

    @Test
    void aReportThatCannotBeWrittenAfterTheCheckFailsTheRunAndSparesTheOthers() throws IOException {
        Files.createDirectory(folder.resolve("going"));
        site.tasks("- {command: rmdir HERE/going, check_mode: false, changed_when: false, run_once: true}");
        Ran ran = site.run("drift", "site.yml", "--report", "going/r.json", "--report", "r.json");
        assertThat(ran.exit()).isEqualTo(1);
        assertThat(ran.err()).contains("going/r.json could not be written");
        assertThat(ReportSchema.read(folder.resolve("r.json")).get("complete").asBoolean())
                .isTrue();
    }

    @Test
    void theFolderKeepsTheLastRunsAndTouchesNothingElse() throws IOException {
        List<String> others =
                List.of("notes.json", "prod-2-20010101T000000.000Z.json", "prod-20010101T000000.000Z.txt");
        assertThat(drift("--report-dir", "kept").exit()).isEqualTo(2);
        assertThat(mode("kept")).isEqualTo("rwx------");
        Path first = folder.resolve("kept/prod-latest.json").toRealPath();
        for (String name : others) {
            site.write("kept/" + name, "mine");
        }
        drift("--report-dir", "kept", "--keep-reports", "2");
        assertThat(first).exists();
        drift("--report-dir", "kept", "--keep-reports", "2");

        assertThat(first).doesNotExist();
        assertThat(read("kept/prod-latest.json")).isEqualTo(read("r.json"));
        assertThat(read("kept/prod-latest.html")).isEqualTo(read("r.html"));
        assertThat(folder.resolve("kept").toFile().list()).containsAll(others).hasSize(others.size() + 2 * 2 + 2);
    }
}
