package org.woolyprovision.core.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.report.RunListener;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.Status;

class GuardTest extends GuardFixture {
    @Test
    void oneHostGoesFirstAndThenBatchesEachHeldThroughItsHandlers() throws IOException {
        site.run("-e", "provision_batch=2");

        assertThat(restarts())
                .startsWith("a: a.WORK")
                .containsExactlyInAnyOrder("a: a.WORK", "b: b.WORK c.WORK", "c: b.WORK c.WORK");
        assertThat(holds()).isEmpty();
    }

    @Test
    void aHostThatNeedsNoChangeNeverMeetsTheGuard() {
        site.run();
        site.write("a.job", "5");
        site.write("refuse", "");

        assertThat(Site.steps(site.run(), "a")).containsExactly("write OK", "tidy OK", "after SKIPPED");
    }

    @Test
    void aBusyHostIsLeftAsItIsAndAFreeOneIsTheCanary() throws IOException {
        site.write("a.job", "5");

        assertThat(Site.steps(site.run(), "a")).containsExactly("Look for jobs in the way DEFERRED", "after SKIPPED");
        assertThat(restarts()).containsExactly("b: b.WORK", "c: c.WORK");
        assertThat(files(".conf")).containsExactly("b.conf", "c.conf");
        assertThat(site.owed("a")).isEmpty();
        assertThat(holds()).isEmpty();
    }

    @Test
    void theGuardCoversWhatALoopIncludesAndDelegatesAndItsRollback() throws IOException {
        site.write("edit.yml", """
                - blockinfile:
                    {path: "{{ work }}/{{ inventory_hostname }}.conf", block: x, marker: "{mark} {{ item }}", create: true}
                  delegate_to: c
                  notify: restart
                """);
        site.play(
                "a,b,c",
                "serial: 2\n"
                        + PLAY.replaceFirst(
                                "copy: .*\n( *)notify: restart",
                                "include_tasks: \"{{ 'edit' }}.yml\"\n$1loop: [1, 2]"));
        site.write("a.job", "5");

        assertThat(hostsWith(Status.DEFERRED, site.run())).containsExactly("a");
        assertThat(restarts()).containsExactly("b: b.WORK", "c: c.WORK");
        assertThat(files(".conf")).containsExactly("b.conf", "c.conf");

        site.write("b.job", "5");
        site.rollback();
        assertThat(files(".conf")).contains("b.conf");
        site.path("b.job").toFile().delete();
        site.rollback();
        assertThat(files(".conf")).isEmpty();
        assertThat(holds()).isEmpty();
    }

    @Test
    void aJobThatStartsJustBeforeTheHoldIsSeen() {
        site.write("a.late", "5");

        assertThat(hostsWith(Status.DEFERRED, site.run())).containsExactly("a");
        assertThat(files(".conf")).containsExactly("b.conf", "c.conf");
        assertThat(holds()).isEmpty();
    }

    @Test
    void forceGoesPastTheJobsLastAndSaysSo() throws IOException {
        site.write("a.job", "5");

        RunReport report = site.run("-e", "provision_on_busy=force");

        assertThat(restarts()).containsExactly("b: b.WORK", "c: c.WORK", "a: a.WORK");
        assertThat(report.results().flatMap(result -> result.warnings().stream()))
                .singleElement()
                .asString()
                .contains("a job runs on a");
    }

    @Test
    void holdKeepsThoseThatAreFreeSoonestAndLaterRunsFinish() {
        String hold = "provision_on_busy=hold provision_hold_wait=0 provision_hold_nodes=2";
        site.write("a.job", "30");
        site.write("b.job", "10");
        site.write("c.job", "20");

        assertThat(hostsWith(Status.DEFERRED, site.run("-e", hold))).containsExactly("a", "b", "c");
        assertThat(holds()).containsExactly("b.WAIT", "c.WAIT");
        site.run("-e", hold, "--limit", "a");
        assertThat(holds()).containsExactly("b.WAIT", "c.WAIT");

        site.path("b.job").toFile().delete();
        assertThat(hostsWith(Status.DEFERRED, site.run("-e", hold))).containsExactly("a", "c");
        assertThat(holds()).containsExactly("a.WAIT", "c.WAIT");

        site.run();
        assertThat(holds()).as("after going back to defer").isEmpty();
    }

    @Test
    void oneRunWaitsForHostAfterHostWithNoMoreHeldThanAllowed() {
        Stream.of("a", "b", "c").forEach(host -> site.write(host + ".job", "10"));
        List<List<String>> seen = new ArrayList<>();
        RunListener endsTheJobs = new RunListener() {
            @Override
            public void waiting(String progress) {
                seen.add(holds());
                assertThat(progress).contains("a job runs on " + holds().get(0).charAt(0));
                site.path(holds().get(0).replace("WAIT", "job")).toFile().delete();
            }
        };

        RunReport report = site.run(endsTheJobs, "-e", "provision_on_busy=hold provision_hold_nodes=1");

        assertThat(seen).containsExactly(List.of("a.WAIT"), List.of("b.WAIT"), List.of("c.WAIT"));
        assertThat(hostsWith(Status.DEFERRED, report)).isEmpty();
        assertThat(holds()).isEmpty();
    }

    @Test
    void aHoldEndsOnceItsChangeIsNoLongerWanted() {
        site.run();
        site.write("a.job", "10");
        site.run("-e", "text=newer provision_on_busy=hold provision_hold_wait=0", "--limit", "a");
        assertThat(holds()).containsExactly("a.WAIT");

        site.run("--check");
        site.run("--skip-tags", "any");
        assertThat(holds()).containsExactly("a.WAIT");
        site.run();
        assertThat(holds()).isEmpty();
    }

    @Test
    void aFailedCanaryStopsTheRestAndStaysHeldUntilItsOwedHandlerPasses() throws IOException {
        site.write("a.broken", "");

        assertThat(hostsWith(Status.DEFERRED, site.run())).containsExactly("b", "c");
        assertThat(files(".conf")).containsExactly("a.conf");
        assertThat(holds()).containsExactly("a.FAILED");

        // Neither being busy nor another playbook that has nothing to do there clears it.
        Files.delete(site.path("a.broken"));
        site.write("a.job", "5");
        site.run("--limit", "a");
        Files.delete(site.path("a.job"));
        assertThat(hostsWith(Status.DEFERRED, site.play("a", NOTHING_TO_DO).run()))
                .containsExactly("a");
        assertThat(holds()).containsExactly("a.FAILED");

        site.play("a,b,c", PLAY).run();
        assertThat(restarts()).containsExactly("a: a.WORK", "b: b.WORK", "c: c.WORK");
        assertThat(holds()).isEmpty();
    }

    @Test
    void aBlockThatIsNotMeantForAHostLeavesItsHoldAlone() {
        site.write("a.WAIT", "");

        site.play("a", NOTHING_TO_DO).run("-e", "meant=false");

        assertThat(holds()).containsExactly("a.WAIT");
    }

    @ParameterizedTest
    @CsvSource({"3, 3", "2, 0"})
    void aLaterFailureOnManyKeptHostsDoesNotCloseThemAll(int holdNodes, int held) {
        site.play("a,b,c", PLAY.replace("\"cp ", "\"false ")).run("-e", "keep=true provision_hold_nodes=" + holdNodes);

        assertThat(holds()).hasSize(held).allMatch(hold -> hold.endsWith(".FAILED"));
    }

    @Test
    void anOwedHandlerWaitsForTheJobsToo() throws IOException {
        site.write("a.broken", "");
        site.run("--limit", "a");
        Files.delete(site.path("a.broken"));
        site.write("a.job", "5");

        assertThat(hostsWith(Status.DEFERRED, site.run("--limit", "a"))).containsExactly("a");
        assertThat(restarts()).isEmpty();
        assertThat(site.owed("a")).containsExactly("restart");
    }

    @Test
    void aKeptHostIsHeldUntilTheRunEnds() {
        site.write("c.job", "5");

        assertThat(hostsWith(Status.FAILED, site.run("-e", "keep=true"))).isEmpty();
        assertThat(files(".kept")).containsExactly("a.kept", "b.kept");
        assertThat(holds()).isEmpty();
    }

    @Test
    void nothingChangesWhereTheHoldIsRefused() {
        site.write("refuse", "");

        assertThat(hostsWith(Status.FAILED, site.run())).containsExactly("a", "b", "c");
        assertThat(files(".conf")).isEmpty();
    }

    @Test
    void aDryRunShowsEveryChangeAndWhoIsInTheWayAndHoldsNothing() {
        site.write("a.job", "5");

        RunReport report = site.run("--check", "-e", "provision_on_busy=hold");

        assertThat(Site.steps(report, "a")).contains("write CHANGED", "Look for jobs in the way DEFERRED");
        assertThat(hostsWith(Status.DEFERRED, report)).containsExactly("a");
        assertThat(files(".conf", ".WORK", ".WAIT", ".FAILED")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {block: [], vars: {provision_guard: {bord_guard: {}}}}                         | did you mean "board_guard"
            {block: [], vars: {provision_guard: {keep: true}}}                             | must name one guard
            {block: [], vars: {provision_guard: {copy: {}}}}                               | neither a guard nor an option
            {block: [], vars: {provision_guard: {board_guard: {host: a}}}}                 | "board"
            {ping: {}, vars: {provision_guard: {}}}                                        | would guard nothing here
            {board_guard: {board: x, host: a}}                                             | is a guard, and no task
            {block: [{block: [], vars: G}], vars: G}                                       | holds another
            {block: [{ping: {}}], vars: {provision_on_busy: wait, provision_guard: B}}     | provision_on_busy cannot be "wait"
            {block: [{ping: {}}], vars: {provision_batch: 0%, provision_guard: B}}         | provision_batch cannot be "0%"
            """)
    void aMistakeIsFoundAtLoad(String task, String words) {
        site.play(
                "a",
                "tasks: ["
                        + task.replace("G", "{provision_guard: B}").replace("B", "{board_guard: {board: x, host: a}}")
                        + "]");

        assertThatThrownBy(site::validate).isInstanceOf(InputException.class).hasMessageContaining(words);
    }
}
