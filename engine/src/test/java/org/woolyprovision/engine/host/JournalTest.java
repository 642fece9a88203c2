package org.woolyprovision.engine.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.woolyprovision.engine.host.Bench.apply;
import static org.woolyprovision.engine.host.Bench.attempt;
import static org.woolyprovision.engine.host.Bench.command;
import static org.woolyprovision.engine.host.Bench.failure;
import static org.woolyprovision.engine.host.Bench.plan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.woolyprovision.engine.journal.Entry;
import org.woolyprovision.engine.journal.RecordedRun;
import org.woolyprovision.engine.journal.RecordedStep;
import org.woolyprovision.engine.journal.RecordedStep.Ending;
import org.woolyprovision.engine.journal.Step;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.transport.UnreachableException;

@Tag("slow")
class JournalTest extends OnEachShell {
    @Test
    void itHoldsWhatARollbackNeeds() throws IOException {
        bench.file("file", "old");
        bench.file("tree/leaf", "leaf");
        Command undo = Command.shell("echo 'é'\n", List.of("a b"))
                .withEnvironment(Map.of("A", "\""))
                .withInput(Content.of("in"))
                .in(bench.path(""));
        Hosts hosts = bench.run(false);
        attempt(
                bench.session(hosts, "a"),
                true,
                bench.write("file", "new"),
                new Change.Remove(bench.path("tree")),
                command("false", Change.Effect.DECLARED).undoneBy(undo));
        assertThat(bench.journal("run-1").finished()).isFalse();
        hosts.close();

        RecordedRun run = bench.journal("run-1");
        assertThat(run.finished()).isTrue();
        assertThat(run.header().hosts()).containsExactly("a", "b");
        assertThat(run.steps())
                .extracting(RecordedStep::ending)
                .containsExactly(Ending.DONE, Ending.DONE, Ending.FAILED);
        Entry first = run.steps().get(0).entry();
        assertThat(List.of(first.host(), first.origin().play(), first.origin().task()))
                .containsExactly("a", "the play", "the task");
        assertThat(((Step.OnPath) first.step()).after().checksum())
                .contains(Content.of("new").sha256());
        assertThat(Path.of(run.steps().get(0).oldCopy().text())).hasContent("old");
        assertThat(Path.of(run.steps().get(1).oldCopy().text(), "leaf")).hasContent("leaf");
        assertThat(run.steps().get(2).entry().step())
                .isEqualTo(new Step.Ran("run a script", Optional.of(undo), Optional.empty()));
        assertThat(Files.getAttribute(bench.state, "unix:mode")).isEqualTo(040700);
    }

    @Test
    void aChangeIsOnRecordBeforeItIsMade() {
        HostSession host = bench.real();
        String shellId = host.view().resolve(new HostPath("/proc/self")).name();

        assertThat(attempt(host, true, command("kill -9 " + shellId, Change.Effect.DECLARED))
                        .failure())
                .containsInstanceOf(UnreachableException.class);
        assertThat(bench.journal("run-1").steps())
                .extracting(RecordedStep::ending)
                .containsExactly(Ending.UNKNOWN);
    }

    @Test
    void aRunThatChangesNothingWritesNothing() {
        Hosts hosts = bench.run(false);
        HostSession host = bench.session(hosts, "a");
        host.settle("never owed");
        apply(host, command("true", Change.Effect.NONE));
        apply(host);
        hosts.close();

        assertThat(bench.state).doesNotExist();
    }

    @Test
    void aSecondRunIsToldWhoHoldsTheLockUntilItsConnectionEnds() {
        bench.real().lock();

        assertThat(failure(attempt(bench.real(), true, bench.write("file", ""))))
                .contains("locked by run run-1 of site.yml", System.getProperty("user.name"));
        assertThat(plan(bench.dry(), bench.write("file", ""))).hasSize(1);
        assertThat(bench.root).isEmptyDirectory();
        bench.cut();
        assertThat(apply(bench.real(), bench.write("file", ""))).hasSize(1);
    }

    @Test
    void owedHandlersOutliveTheRunUntilTheyAreSettled() {
        String odd = "role : it's \"odd\"\n\0é";
        bench.real().owe(List.of("restart", odd));
        bench.cut();

        HostSession dry = bench.dry();
        dry.settle(odd);
        assertThat(dry.owed()).containsExactly("restart");
        Hosts hosts = bench.run(false);
        assertThat(bench.session(hosts, "b").owed()).isEmpty();
        assertThat(bench.session(hosts, "a").owed()).containsExactly("restart", odd);
        bench.session(hosts, "a").settle("restart");
        assertThat(bench.dry().owed()).containsExactly(odd);
    }

    @Test
    void aRunThatWaitedKeepsWhatAnotherCameToOweMeanwhile() {
        HostSession late = bench.real();
        assertThat(late.owed()).isEmpty();
        try (Hosts other = bench.run(false)) {
            bench.session(other, "a").owe(List.of("theirs"));
        }
        late.owe(List.of("ours"));

        assertThat(bench.dry().owed()).containsExactly("theirs", "ours");
    }

    @Test
    void aNewerOrDamagedFileIsRefusedAndKept() throws IOException {
        Path owed = Files.createDirectory(bench.state).resolve("owed.json");
        for (String text :
                List.of("", "{\"format\":1,\"owed\":[", "{\"format\":1,\"owed\":[null]}", "[]", "{\"format\":2}")) {
            Files.writeString(owed, text);
            assertThatThrownBy(() -> bench.real().owe(List.of("x")))
                    .isInstanceOf(TaskFailure.class)
                    .hasMessageContainingAll(owed.toString(), text.contains("2") ? "format 2" : "damaged");
            assertThat(owed).hasContent(text);
        }
        Path format = Files.writeString(bench.state.resolve("format"), "2\n");
        assertThat(failure(attempt(bench.real(), true, bench.write("file", ""))))
                .contains("has format 2");
        assertThat(format).hasContent("2");
        assertThat(bench.root).isEmptyDirectory();
    }
}
