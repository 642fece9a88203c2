package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.Running;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** Breaks the upgrade of a small service in every way, and expects the next apply to end where an unbroken one does. */
@NeedsLab
class CrashIT {
    /** In app.yml: a folder, three files, a link, enabling, a removal and the restart. */
    private static final int CHANGES = 8;

    private static final String HOST = "cpu01";

    private static Site site;
    private static Breaker breaker;
    private static Map<String, Map<String, String>> start;
    private static Map<String, String> finished;

    @BeforeAll
    static void learnWhatAnUnbrokenRunDoes() {
        site = Site.up(SlurmRelease.V24_11);
        breaker = Breaker.on(site.lab());
        site.add("app.yml", Breaker.resource("app.yml"));
        start = Lab.HOSTS.parallelStream().collect(Collectors.toMap(host -> host, host -> {
            breaker.run(host, "reset_app");
            return breaker.state(host, "app");
        }));
        assertThat(Site.changes(apply(HOST, "--format=json").expectExit(0)))
                .filteredOn(change -> !change.action().equals("check"))
                .hasSize(CHANGES);
        finished = changes(HOST);
        assertThat(finished).containsEntry("started with", "new unit new config new release");
    }

    @AfterAll
    static void tearDown() {
        if (site != null) {
            site.close();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"kill", "cut"})
    void killingTheHostsShellOrCuttingTheConnectionBeforeAndAfterEveryChangeIsMadeGood(String how) {
        assertThat(breakAtEveryPoint(point -> (point % 2 == 1 ? "before " : "after ") + (point + 1) / 2 + " " + how))
                .isGreaterThanOrEqualTo(2 * CHANGES);
    }

    @TestFactory
    Stream<DynamicTest> killingTheHostsShellAtEveryCallThatWritesAnythingIsMadeGood() {
        return Breaker.onRequest(request -> assertThat(breakAtEveryPoint(point -> "call " + point + " kill"))
                .isGreaterThan(4 * CHANGES));
    }

    @Test
    void aShellKilledJustAfterTheLastWriteLeavesNothingForARunThatHasNothingToDo() {
        breaker.run(HOST, "reset_app", "arm after 2 kill");
        apply(HOST, "--tags=file").expectExit(3);
        breaker.run(HOST, "disarm");

        assertThat(Site.changes(apply(HOST, "--tags=file", "--format=json").expectExit(0)))
                .isEmpty();
        assertThat(changes(HOST).keySet()).allMatch(finished::containsKey);
    }

    @Test
    @Thorough
    void aJournalThatFillsItsDiskAtAnyPointIsMadeGoodOnceThereIsRoom() {
        int full = 0;
        for (int round = 0; full == round * Lab.HOSTS.size(); round++) {
            int first = full + 1;
            Lab.HOSTS.parallelStream()
                    .forEach(host ->
                            breaker.run(host, "reset_app", "small_journal " + (first + Lab.HOSTS.indexOf(host))));
            Result broken = apply("all", "--format=json");
            for (String host : Lab.HOSTS) {
                full += Site.json(broken).at("/run/hosts/" + host + "/failed").asInt() > 0 ? 1 : 0;
            }
            Lab.HOSTS.parallelStream().forEach(host -> {
                assertWhole(host, "with " + (first + Lab.HOSTS.indexOf(host)) + " pages");
                site.sh(host, "mount -o remount,size=10m /var/lib/wooly-provision");
            });
            apply("all").expectExit(0);
            Lab.HOSTS.parallelStream()
                    .forEach(host -> assertFinished(host, "after " + (first + Lab.HOSTS.indexOf(host)) + " pages"));
        }
        assertThat(full).isGreaterThan(CHANGES);
    }

    @Test
    void aFileThatDoesNotFitOnItsDiskStaysAsItWas() {
        breaker.run(HOST, "reset_app on_tmpfs");
        site.sh(HOST, "mount -o remount,nr_blocks=2 /etc/app");

        assertThat(apply(HOST).expectExit(1).stdout()).contains("/etc/app/app.conf", "No space left on device");
        assertThat(changes(HOST).keySet()).noneMatch(path -> path.startsWith("/etc/app"));

        site.sh(HOST, "mount -o remount,size=1m /etc/app");
        apply(HOST).expectExit(0);
        assertFinished(HOST, "once there is room");
    }

    @Test
    void aSecondApplyIsToldWhoHoldsTheHostAndFinishesTheJobOnceThatProgramIsKilled() {
        try (Running first = startAndHoldAt("mv*/system/app.service")) {
            assertThat(apply(HOST).expectExit(1).stdout())
                    .containsPattern("locked by run \\S+ of \\S+/app.yml, started at \\S+ by " + ".*"
                            + System.getProperty("user.name") + " on ");
            first.kill();
        }
        breaker.run(HOST, "disarm");

        assertThat(assertWhole(HOST, "after kill -9")).containsKey("owed").doesNotContainKey("started with");
        apply(HOST).expectExit(0);
        assertFinished(HOST, "after kill -9");
    }

    @Test
    void aRebootInTheMiddleOfAWriteLeavesTheOldFileAndTheRestartOwed() {
        try (Running first = startAndHoldAt("mv*/system/app.service")) {
            site.lab().reboot(HOST);
            first.await().expectExit(3);
        }

        assertThat(assertWhole(HOST, "after the reboot"))
                .containsKey("owed")
                .doesNotContainKey("/etc/systemd/system/app.service content");
        assertThat(apply(HOST).expectExit(0).stdout()).contains("restart app");
        assertFinished(HOST, "after the reboot");
    }

    /** Each host of a run is broken at a point of its own. Returns how many points there were. */
    private static int breakAtEveryPoint(IntFunction<String> point) {
        int broken = 0;
        for (int round = 0; broken == round * Lab.HOSTS.size(); round++) {
            int first = broken + 1;
            Lab.HOSTS.parallelStream()
                    .forEach(host ->
                            breaker.run(host, "reset_app", "arm " + point.apply(first + Lab.HOSTS.indexOf(host))));
            apply("all");
            List<String> calls = Lab.HOSTS.parallelStream()
                    .map(host -> {
                        String call = breaker.run(host, "disarm");
                        assertWhole(host, "at " + call);
                        return call;
                    })
                    .toList();
            apply("all").expectExit(0);
            Lab.HOSTS.parallelStream()
                    .forEach(host -> assertFinished(host, "after a break at " + calls.get(Lab.HOSTS.indexOf(host))));
            broken += (int) calls.stream().filter(call -> !call.isEmpty()).count();
        }
        return broken;
    }

    private static Running startAndHoldAt(String call) {
        breaker.run(HOST, "reset_app", "arm at " + call + " hold");
        Running run = site.lab().startProvision("apply", "app.yml", "-l", HOST);
        Await.until("the run is held", () -> !breaker.run(HOST, "fired").isEmpty());
        return run;
    }

    private static Result apply(String hosts, String... flags) {
        return site.program()
                .run(Stream.concat(Stream.of("apply", "app.yml", "-l", hosts), Stream.of(flags))
                        .toList());
    }

    private static Map<String, String> changes(String host) {
        return Breaker.difference(start.get(host), breaker.state(host, "app"));
    }

    private static Map<String, String> assertWhole(String host, String when) {
        Map<String, String> changes = changes(host);
        Breaker.assertFilesAreOldOrNew(when, changes, finished);
        return changes;
    }

    private static void assertFinished(String host, String when) {
        assertThat(Breaker.difference(finished, changes(host)))
                .as("what differs from an unbroken run " + when)
                .isEmpty();
    }
}
