package org.woolyprovision.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.woolyprovision.cli.summary.Check;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.engine.drift.Cause;
import org.woolyprovision.engine.drift.CheckedHost;
import org.woolyprovision.engine.drift.CheckedHost.State;
import org.woolyprovision.engine.drift.DriftReport;
import org.woolyprovision.engine.drift.Finding;
import org.woolyprovision.engine.drift.Severity;

class RenderingTest {
    private static final List<String> ROLES = List.of("client", "server");

    private final List<CheckedHost> hosts = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();

    private void add(String host, State state, List<String> roles) {
        hosts.add(new CheckedHost(host, state, "", roles));
    }

    private void find(String host, String role, Cause cause, Severity severity, String subject, String diff) {
        findings.add(new Finding(
                Integer.toHexString((role + subject).hashCode()),
                host,
                "play",
                Optional.of(role),
                "task",
                subject,
                cause,
                severity,
                "message",
                List.of(),
                diff,
                Optional.empty(),
                Optional.empty(),
                Optional.empty()));
    }

    private Check check() {
        return Check.of(
                "prod",
                Ending.DRIFT,
                new DriftReport(
                        "run",
                        "/srv/site.yml",
                        Instant.ofEpochSecond(2000),
                        Duration.ofSeconds(5),
                        Optional.empty(),
                        hosts,
                        findings,
                        List.of(),
                        List.of()));
    }

    @Test
    void fiveHundredHostsFoldIntoAFewRowsAndEachDiffIsThereOnce() {
        for (int number = 1; number <= 500; number++) {
            String host = "gpu%03d".formatted(number);
            add(host, number <= 300 ? State.DRIFTED : State.CLEAN, ROLES);
            if (number <= 300) {
                find(host, "client", Cause.NOT_APPLIED, Severity.MEDIUM, "/etc/all", "+shared\n".repeat(200));
            }
            if (number > 290 && number <= 300) {
                find(host, "server", Cause.CHANGED_ON_HOST, Severity.HIGH, "/etc/" + host, "-own " + host + "\n");
            }
        }
        String html = Page.of(check());
        Document page = Jsoup.parse(html);

        assertThat(page.select("#grid tbody tr").eachText())
                .containsExactly(
                        "gpu[291-300] 10 hosts drifted 1 medium 1 high",
                        "gpu[001-290] 290 hosts drifted 1 medium ok",
                        "gpu[301-500] 200 hosts clean ok ok");
        assertThat(page.select("#tiles a")).hasSize(500);
        assertThat(page.select(".card .what code").eachText()).containsExactly("/etc/all", "/etc/*");
        assertThat(page.select(".diff ins")).hasSize(200);
        assertThat(page.select("#grid a.pill").eachAttr("id"))
                .map(cell -> page.select("[data-cells~=\\b" + cell + "\\b]").size())
                .containsExactly(1, 10, 1);
        assertThat(html.length()).isLessThan(100_000);
    }

    @Test
    void aHostThatWasNotReachedIsNeverShownAsOk() {
        add("gpu01", State.CLEAN, ROLES);
        add("gpu02", State.UNREACHABLE, ROLES);
        add("gpu03", State.EXPECTED_DOWN, ROLES);
        find("gpu02", "server", Cause.UNREACHABLE, Severity.HIGH, "connection", "");
        Document page = Jsoup.parse(Page.of(check()));

        assertThat(page.select("h1").text()).startsWith("The check is incomplete");
        assertThat(page.select("#grid tbody tr").eachText())
                .containsExactly("gpu02 unreachable – unreachable", "gpu03 expected down – –", "gpu01 clean ok ok");
    }

    @Test
    void thePolicyAllowsThePagesOwnStyleAndScriptAndNothingIsLoaded() throws NoSuchAlgorithmException {
        add("gpu01", State.DRIFTED, ROLES);
        find("gpu01", "server", Cause.NOT_APPLIED, Severity.LOW, "/etc/a", "+a\n");
        Document page = Jsoup.parse(Page.of(check()));

        String policy = page.select("meta[http-equiv=Content-Security-Policy]").attr("content");
        assertThat(policy).startsWith("default-src 'none';").doesNotContain("unsafe");
        for (Element element : page.select("style, script")) {
            byte[] digest =
                    MessageDigest.getInstance("SHA-256").digest(element.data().getBytes(UTF_8));
            assertThat(policy)
                    .contains(element.tagName() + "-src 'sha256-"
                            + Base64.getEncoder().encodeToString(digest));
        }
        assertThat(page.select("[src], [style], link, [href]:not([href^=#])")).isEmpty();
    }

    @Test
    void aNameCannotLeaveItsAttributeOrItsLabel() {
        String name = "a\"} 1\nb{c=\"\\\033<b>";
        for (int number = 0; number < 30; number++) {
            add("gpu" + number, State.CLEAN, ROLES);
        }
        add(name, State.DRIFTED, List.of(name));
        find(name, name, Cause.NOT_APPLIED, Severity.LOW, name, "");

        String label = "\"a\\\"} 1\\\\nb{c=\\\"\\\\\\\\x1b<b>\"";
        assertThat(Metrics.of(check(), ""))
                .endsWith("{name=\"prod\",host=" + label + ",area=" + label
                        + ",cause=\"not_applied\",severity=\"low\"} 1\n");
        assertThat(Jsoup.parse(Page.of(check())).select("#tiles a").last().attr("title"))
                .isEqualTo(name.replace("\033", "\\x1b"));
    }

    @Test
    void anUnreachableHostKeepsTheEarlierTimeOfThisSiteAndOfNoOther() {
        add("gpu01", State.CLEAN, ROLES);
        String metric = "_last_complete_run_timestamp_seconds{name=\"prod\"} ";
        String complete = Metrics.of(check(), "");
        assertThat(complete).contains(metric + "2005\n");

        find("gpu01", "server", Cause.UNREACHABLE, Severity.HIGH, "connection", "");
        assertThat(Metrics.of(check(), complete.replace("2005", "77"))).contains(metric + "77\n");
        assertThat(Metrics.of(check(), complete.replace("prod", "test"))).contains(metric + "0\n");
    }
}
