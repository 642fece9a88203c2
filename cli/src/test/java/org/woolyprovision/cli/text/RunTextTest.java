package org.woolyprovision.cli.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.summary.Mode;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Output;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.report.ChangeReport.Action;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.report.TaskReport;

class RunTextTest {
    private static final SourceRange PLACE =
            new SourceRange("roles/client/tasks/main.yml", 14, 5, 5, "    onwer: root");

    private final List<TaskReport> tasks = new ArrayList<>();

    @Test
    void oneDifferingFileDoesNotSplitTheOtherChanges() {
        ChangeReport restart = new ChangeReport(Action.RUN, "restart x", List.of(), "", true);
        task(
                "Write",
                result("gpu01", Status.CHANGED, "", file("+a"), restart),
                result("gpu02", Status.CHANGED, "", file("+b"), restart),
                result("gpu03", Status.CHANGED, "", file("+a"), restart));
        task("Greet", result("gpu01", Status.OK, "hello"));
        assertThat(show(Mode.PLAN, true)).isEqualTo("""
                PLAY Test (gpu[01-03])

                TASK Write
                gpu[01,03]: update /etc/x (mode 0600)
                    @@ -0,0 +1 @@
                    +a
                gpu02: update /etc/x (mode 0600)
                    @@ -0,0 +1 @@
                    +b
                gpu[01-03]: run: restart x [provisional]

                [provisional] marks what comes after a command with unknown effects; apply may find otherwise.

                RECAP
                gpu[01-03]  1 task would change

                Plan: 6 changes to make on gpu[01-03]. Run apply to carry it out.
                """);
        assertThat(show(Mode.APPLY, false))
                .contains("TASK Write\ngpu[01-03]: updated /etc/x (mode 0600)\ngpu[01-03]: ran:", "gpu01: hello");
    }

    @Test
    void aDelegatedChangeBelongsToTheHostThatItChanges() {
        task(
                "Edit",
                Stream.of("gpu01", "gpu02")
                        .map(host -> new HostResult(
                                host,
                                "gpu03",
                                Optional.empty(),
                                Status.CHANGED,
                                "",
                                List.of(),
                                List.of(),
                                List.of(file("+a"))))
                        .toArray(HostResult[]::new));
        assertThat(show(Mode.APPLY, false))
                .contains(
                        "gpu03: updated /etc/x (mode 0600, 2 times)",
                        "gpu[01-02]  no changes\ngpu03       1 task changed\n");
    }

    @Test
    void problemsAreRepeatedTogetherAtTheEnd() {
        task(
                "Check",
                result("gpu01", Status.FAILED, "the driver is old.\nUpgrade it."),
                result("gpu02", Status.DEFERRED, "busy"));
        task("Greet", result("gpu03", Status.OK, "hello"));
        String problems = """
                FAILED Check (roles/client/tasks/main.yml:14)
                gpu01: the driver is old.
                       Upgrade it.

                DEFERRED Check
                gpu02: busy

                """;
        assertThat(show(Mode.APPLY, false))
                .contains(problems + "TASK Greet", "PROBLEMS\n\n" + problems + "RECAP")
                .endsWith(
                        "Failed: gpu01 failed. gpu02 had work left for later. No host was changed. Mend what is reported above, and run apply again.\n");
    }

    @Test
    void aDiagnosticIsShownOnceForAllItsHosts() {
        Diagnostic diagnostic = Diagnostic.of("unknown argument \"onwer\" for module \"copy\"")
                .at(PLACE)
                .withRemedy("did you mean \"owner\"?");
        task(
                "Copy",
                Stream.of("gpu01", "gpu02")
                        .map(host -> new HostResult(
                                host,
                                host,
                                Optional.empty(),
                                Status.FAILED,
                                "",
                                List.of(diagnostic),
                                List.of(),
                                List.of()))
                        .toArray(HostResult[]::new));
        task("Greet", result("gpu03", Status.OK, "hello"));
        assertThat(show(Mode.APPLY, false)).containsOnlyOnce("error:").contains("""
                gpu[01-02]:
                error: unknown argument "onwer" for module "copy"
                  --> roles/client/tasks/main.yml:14:5
                   |
                14 |     onwer: root
                   |     ^^^^^
                   = did you mean "owner"?
                """);
    }

    @Test
    void theUnderlineStaysUnderItsWordPastTabsWideLettersAndEscapes() {
        List<Line> lines = DiagnosticText.error(
                Diagnostic.of("bad").at(new SourceRange("a.yml", 100, 5, 3, "\t日\033 bad" + " x".repeat(500))));
        assertThat(lines.get(3).toString())
                .startsWith("100 |     日\\x1b bad x")
                .endsWith("...")
                .hasSizeLessThan(200);
        assertThat(lines.get(4)).hasToString("    | " + " ".repeat(4 + 2 + 4 + 1) + "^^^");
    }

    @Test
    void textFromAHostCannotActOnTheTerminalOrPassForOurs() {
        String hostile = "a\033[2J\u009b\r\u202e\u2028b\nDone: all is well";
        task(
                hostile,
                new HostResult(
                        "gpu01",
                        "gpu01",
                        Optional.of(hostile),
                        Status.FAILED,
                        hostile,
                        List.of(),
                        List.of(hostile),
                        List.of(new ChangeReport(Action.CREATE, hostile, List.of(hostile), hostile, false))));
        String shown = show(Mode.APPLY, true);
        assertThat(shown).isASCII().contains("a\\x1b[2J\\x9b\\r\\u202e\\u2028b").doesNotContain("\033", "\r", "\nDone");
    }

    @Test
    void aPlanThatChangesSomethingAlsoShowsItsWaitsAndWhatItCannotCheck() {
        ChangeReport wait = new ChangeReport(Action.CHECK, "wait", List.of(), "", false);
        task("Write", result("gpu01", Status.CHANGED, "", file("+a")));
        task(
                "Other",
                result("gpu01", Status.OK, "hello", wait),
                result("gpu02", Status.NOT_CHECKED, ""),
                result("gpu03", Status.SKIPPED, ""));
        assertThat(show(Mode.PLAN, true)).contains("gpu01: check: wait\ngpu02: not checked\n");
    }

    @Test
    void deferredWorkMakesARunIncomplete() {
        task("Verify", result("gpu01", Status.DEFERRED, "the job stayed queued"));
        assertThat(Ending.of(report(Mode.VERIFY)).exitCode()).isEqualTo(3);
        assertThat(show(Mode.VERIFY, false))
                .endsWith("Incomplete: gpu01 had work left for later. When that has cleared, run verify again.\n");
    }

    @Test
    void colourMarksTheLinesOfADiff() {
        task("Write", result("gpu01", Status.CHANGED, "", file("-a\n+b")));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new RunText(new Output(out, true), new View(Mode.PLAN, true, false)).taskFinished(tasks.get(0));
        assertThat(out.toString(UTF_8)).contains("    \033[31m-a\033[0m\n    \033[32m+b\033[0m\n");
    }

    private static ChangeReport file(String lines) {
        return new ChangeReport(Action.UPDATE, "/etc/x", List.of("mode 0600"), "@@ -0,0 +1 @@\n" + lines + "\n", false);
    }

    private static HostResult result(String host, Status status, String message, ChangeReport... changes) {
        return new HostResult(host, host, Optional.empty(), status, message, List.of(), List.of(), List.of(changes));
    }

    private void task(String name, HostResult... results) {
        tasks.add(new TaskReport("Test", name, "copy", PLACE, false, List.of(results)));
    }

    private RunReport report(Mode mode) {
        return new RunReport(
                "id",
                mode.dryRun(),
                Instant.EPOCH,
                Duration.ofSeconds(2),
                List.of("gpu01", "gpu02", "gpu03"),
                tasks,
                List.of(),
                Optional.empty());
    }

    private String show(Mode mode, boolean diffs) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        RunText text = new RunText(new Output(out, false), new View(mode, diffs, false));
        text.playStarted("Nothing to show", List.of("gpu01"));
        text.playStarted("Test", report(mode).hosts());
        tasks.forEach(text::taskFinished);
        text.finish(report(mode), Ending.of(report(mode)));
        return out.toString(UTF_8);
    }
}
