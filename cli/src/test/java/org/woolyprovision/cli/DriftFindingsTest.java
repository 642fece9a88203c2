package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.cli.SiteFolder.Ran;

@Tag("slow")
class DriftFindingsTest {
    private static final Pattern FINDING = Pattern.compile("(?m)^(CRITICAL|HIGH|MEDIUM|LOW|INFO) (.*)\n  ([a-z ]+):");
    private static final String WRITE = "- copy: {dest: '{{ home }}/a', content: \"x=1\\n\", mode: '0644'}\n";

    @TempDir
    Path folder;

    private SiteFolder site;

    @BeforeEach
    void makeSite() throws IOException {
        site = new SiteFolder(folder).withHosts();
    }

    @Test
    void aHandEditIsToldFromAChangeThatWasNotApplied() throws IOException {
        apply(WRITE);
        site.tasks(WRITE.replace("x=1", "x=2") + "- file: {path: '{{ home }}/new', state: directory}");
        site.write("gpu01/a", "x=3\n");
        Files.setLastModifiedTime(folder.resolve("gpu01/a"), FileTime.from(Instant.EPOCH));
        Files.delete(folder.resolve("gpu02/a"));

        Ran drift = drift();

        assertThat(findings(drift))
                .containsExactly(
                        "HIGH changed on the host, gpu02: /gpu02/a",
                        "MEDIUM changed on the host, gpu01: /gpu01/a",
                        "MEDIUM not applied, gpu03: /gpu03/a",
                        "MEDIUM not applied, gpu01: /gpu01/new",
                        "MEDIUM not applied, gpu02: /gpu02/new",
                        "MEDIUM not applied, gpu03: /gpu03/new");
        assertThat(drift.out())
                .contains("    -x=3\n    +x=2\n", "the playbook has changed since", "no run has written it")
                .containsPattern("\n  changed 2\\d{3}-.*, written 2\\d{3}-")
                .doesNotContain("changed 19");
        assertThat(drift.lastLine()).isEqualTo("Drift: 6 findings on gpu[01-03]. Run apply to mend it.");
    }

    @Test
    void tasksThatEditOneFileGiveOneFindingWithTheCauseOfTheFirst() throws IOException {
        String lines = """
                - lineinfile: {path: '{{ home }}/a', regexp: ^a, line: a1, create: true}
                - lineinfile: {path: '{{ home }}/a', regexp: ^b, line: b1}
                """;
        apply(lines);
        site.tasks(lines.replace("1", "2"));

        Ran drift = drift("-l", "gpu01");

        assertThat(findings(drift)).containsExactly("MEDIUM not applied, gpu01: /gpu01/a");
        assertThat(drift.out()).contains("+a2", "+b2");
    }

    @Test
    void aFileThatOnlyGotAModeOrBecameALinkIsStillChangedOnTheHost() throws IOException {
        site.write("gpu01/a", "x=1\n");
        Files.setPosixFilePermissions(folder.resolve("gpu01/a"), PosixFilePermissions.fromString("rw-------"));
        apply(WRITE);
        site.write("gpu01/a", "x=2\n").write("elsewhere", "x=2\n");
        Files.setLastModifiedTime(
                folder.resolve("gpu01/a"), FileTime.from(Instant.now().plusSeconds(5)));
        Files.delete(folder.resolve("gpu02/a"));
        Files.createSymbolicLink(folder.resolve("gpu02/a"), folder.resolve("elsewhere"));

        assertThat(findings(drift()))
                .containsExactly(
                        "MEDIUM changed on the host, gpu01: /gpu01/a", "MEDIUM changed on the host, gpu02: /gpu02/a");
    }

    @Test
    void anEditedCommentIsLowAndItsHandlerIsNoSecondAlarm() throws IOException {
        site.write("site.yml", """
                - hosts: gpu01
                  gather_facts: false
                  tasks: [{copy: {dest: HERE/a, content: "x=1\\n"}, notify: mark}]
                  handlers: [{name: mark, file: {path: HERE/marked, state: touch}}]
                """);
        assertThat(site.run("apply", "site.yml").exit()).isZero();
        site.write("a", "# mine\nx=1\n");

        assertThat(findings(drift())).containsExactly("LOW changed on the host, gpu01: /a");
        assertThat(drift().exit()).isEqualTo(2);
        Ran lenient = drift("--fail-on", "medium");
        assertThat(lenient.exit()).isZero();
        assertThat(lenient.lastLine()).isEqualTo("Below --fail-on: 1 finding on gpu01.");
    }

    @Test
    void aHandlerThatAFailedRunLeftIsOwed() throws IOException {
        site.write("site.yml", """
                - hosts: gpu01
                  gather_facts: false
                  tasks:
                    - {copy: {dest: HERE/a, content: a}, notify: mark}
                    - {fail: {}, when: stop is defined}
                  handlers: [{name: mark, file: {path: HERE/marked, state: touch}}]
                """);
        assertThat(site.run("apply", "site.yml", "-e", "stop=1").exit()).isOne();

        assertThat(findings(drift())).containsExactly("MEDIUM still owed, gpu01: mark");
        assertThat(drift().exit()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({
        "critical, critical, 2",
        "high, critical, 0",
        "critical, never, 0",
        "info, low, 0",
        "info, info, 2",
        "ignore, info, 0",
        "hihg, low, 4",
        "high, hihg, 4"
    })
    void thePlaybookSetsTheSeverityAndTheFlagWhatCounts(String severity, String failOn, int exit) throws IOException {
        site.tasks(WRITE + "  vars: {provision_severity: " + severity + "}");

        Ran drift = drift("-l", "gpu01", "--fail-on", failOn);

        assertThat(drift.exit()).isEqualTo(exit);
        assertThat(drift.all().contains("did you mean \"high\"")).isEqualTo(exit == 4);
    }

    @Test
    void aPlaybooksOwnFindingIsGroupedAndHidesNothingAndApplyPassesOverIt() throws IOException {
        site.tasks("""
                - drift_finding: {subject: the fan, msg: "It is \\e[31mloud."}
                - {drift_finding: {subject: the rack, msg: It is open., hosts: [rack7]}, run_once: true}
                - {drift_finding: {subject: hunter2, msg: hunter2}, name: Secret, no_log: true, run_once: true}
                - {command: 'true'}
                """);

        Ran drift = drift();

        assertThat(findings(drift))
                .containsExactly(
                        "HIGH failed check, gpu[01-03]: the fan",
                        "HIGH failed check, rack7: the rack",
                        "HIGH failed check, gpu01: Secret (hidden by no_log)",
                        "INFO not checked, gpu[01-03]: command");
        assertThat(drift.exit()).isEqualTo(2);
        assertThat(drift.all()).doesNotContain("hunter2");
        assertThat(site.run("apply", "site.yml").exit()).isZero();
    }

    @Test
    void aTaskThatFailsExitsOneWhateverTheFlagSays() throws IOException {
        site.tasks("- {name: Insist, fail: {msg: no way}, when: provision_drift and inventory_hostname == 'gpu02'}");

        Ran drift = drift("--fail-on", "never");

        assertThat(findings(drift)).containsExactly("HIGH error, gpu02: Insist");
        assertThat(drift.exit()).isOne();
    }

    @Test
    void aSilenceHoldsForItsHostsAndItsSeverityUntilItsLastDay() throws IOException {
        apply(WRITE);
        site.write("gpu01/a", "# mine\nx=1\n");
        MatchResult id = Pattern.compile("id ([0-9a-f]{8})")
                .matcher(drift().out())
                .results()
                .findFirst()
                .orElseThrow();
        LocalDate tomorrow = LocalDate.now(ZoneId.systemDefault()).plusDays(1);
        String silence = "[[silence]]\r\nfinding = '" + id.group(1) + "'\r\nreason = 'a trial'\r\n";

        site.write("wooly-provision.toml", "\uFEFF" + silence + "hosts = 'gpu[01-02]'\r\nuntil = " + tomorrow);
        Ran silenced = drift();
        assertThat(silenced.exit()).isZero();
        assertThat(silenced.out()).contains("Silenced until " + tomorrow + ": gpu01", "a trial", "1 finding silenced");

        site.write("wooly-provision.toml", silence + "hosts = 'gpu03'\nuntil = " + tomorrow);
        assertThat(drift().out()).contains("LOW gpu01", "Silence covers no finding");

        site.write("wooly-provision.toml", silence + "until = '2020-01-31'");
        Ran expired = drift();
        assertThat(expired.exit()).isEqualTo(2);
        assertThat(expired.out()).contains("Silence expired after 2020-01-31: " + id.group());

        site.write("wooly-provision.toml", silence + "until = " + tomorrow).write("gpu01/a", "x=2\n");
        assertThat(drift().exit()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [silence]~hosts = 'a'                                  | must be a list of tables
            [[silence]]~hosts = 'a'                                | needs "until"
            [[silence]]~until = 2030-01-01                         | "finding" or "hosts"
            [[silence]]~hosts = 'a'~until = 'soon'                 | must be a date
            [[silence]]~hosts = ''~until = 2030-01-01              | must be a hostlist
            [[silence]]~hosts = 'a[1'~until = 2030-01-01           | is not a hostlist
            [[silence]]~finding = 12345678~until = 2030-01-01      | the id that drift or doctor shows
            [[silence]]~host = 'a'~until = 2030-01-01              | did you mean "hosts"
            """)
    void aFaultySilenceIsBadInput(String lines, String words) throws IOException {
        site.tasks(WRITE).write("wooly-provision.toml", lines.replace('~', '\n'));

        Ran drift = drift();

        assertThat(drift.exit()).isEqualTo(4);
        assertThat(drift.err()).contains(words, "wooly-provision.toml:");
    }

    private void apply(String tasks) throws IOException {
        assertThat(site.tasks(tasks).run("apply", "site.yml").exit()).isZero();
    }

    private Ran drift(String... flags) {
        return site.run(
                Stream.concat(Stream.of("drift", "site.yml"), Stream.of(flags)).toArray(String[]::new));
    }

    private List<String> findings(Ran drift) {
        return FINDING.matcher(drift.out().replace(folder.toString(), ""))
                .results()
                .map(found -> found.group(1) + " " + found.group(3) + ", " + found.group(2))
                .toList();
    }

    @Test
    void aProbeLeavesNothingOnTheHostInDriftOrApply() throws IOException {
        site.tasks("- {command: 'true', changed_when: false, check_mode: false}");

        assertThat(List.of(
                        site.run("drift", "site.yml").exit(),
                        site.run("apply", "site.yml").exit()))
                .containsOnly(0);
        assertThat(folder.resolve("state")).doesNotExist();
    }

    @Test
    void aSecretShowsNeitherAsAnotherTasksContextNorInItsOwnName() throws IOException {
        apply("""
            - lineinfile: {path: '{{ home }}/a', regexp: '^x', line: x=1, create: true}
            - {name: 'Set {{ word }}', lineinfile: {path: '{{ home }}/a', regexp: '^pw', line: 'pw={{ word }}'}, no_log: true, vars: {word: s3cret}}
            """);
        site.write("gpu01/a", "x=2\npw=s3cret\n").write("gpu02/a", "x=1\npw=other\n");

        Ran drift = site.run("drift", "site.yml", "--format=json");
        assertThat(drift.exit()).isEqualTo(2);
        assertThat(drift.all()).contains("gpu01/a").doesNotContain("s3cret");
    }

    @Test
    void changedWhenDoesNotHideAnEditedFile() throws IOException {
        apply(WRITE + "  changed_when: false\n");
        site.write("gpu01/a", "x=3\n");

        assertThat(findings(drift())).containsExactly("MEDIUM changed on the host, gpu01: /gpu01/a");
    }

    @Test
    void aNewModeInThePlaybookIsNotBlamedOnWhoeverEditedTheContent() throws IOException {
        site.write("inventory/hosts", "gpu01\n").write("gpu01/a", "one\n");
        apply("- file: {path: '{{ home }}/a', mode: '0600'}");
        site.write("gpu01/a", "two\n").tasks("- file: {path: '{{ home }}/a', mode: '0640'}");

        assertThat(findings(drift())).containsExactly("MEDIUM not applied, gpu01: /gpu01/a");
    }
}
