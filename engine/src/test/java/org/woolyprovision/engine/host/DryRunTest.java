package org.woolyprovision.engine.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.woolyprovision.engine.host.Bench.apply;
import static org.woolyprovision.engine.host.Bench.command;
import static org.woolyprovision.engine.host.Bench.isRoot;
import static org.woolyprovision.engine.host.Bench.mode;
import static org.woolyprovision.engine.host.Bench.plan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.testing.Tree;

@Tag("slow")
class DryRunTest extends OnEachShell {
    private record Greeting(boolean live) implements Fact<String> {
        @Override
        public Command command() {
            return Command.of("echo", "real");
        }

        @Override
        public String parse(CommandResult result) {
            return result.stdout().strip();
        }
    }

    @Test
    void itWritesNothingAndForeseesEveryReportAndTheFinalTree() throws IOException {
        bench.file("tree/deep/file", "old\n");
        bench.file("kept/file", "one\ntwo\n");
        Attributes other = new Attributes(
                Optional.empty(), Optional.of(isRoot() ? "65534" : System.getProperty("user.name")), Optional.empty());
        List<Change> changes = List.of(
                new Change.Remove(bench.path("tree")),
                new Change.MakeDirectory(bench.path("tree"), mode("2750")),
                new Change.MakeDirectory(bench.path("tree/deep"), Attributes.KEEP),
                new Change.MakeLink(bench.path("current"), "tree/deep"),
                new Change.WriteFile(bench.path("current/file"), Content.of("first\n"), mode("4755")),
                bench.write("current/../deep/file", "second\n"),
                new Change.SetAttributes(bench.path("tree/deep/file"), other),
                new Change.SetAttributes(bench.path("tree/deep"), mode("0700")),
                new Change.MakeLink(bench.path("current"), bench.root + "/kept"),
                new Change.SetAttributes(bench.path("kept"), mode("0711")),
                bench.write("current/file", "one\n2\n"),
                new Change.MakeLink(bench.path("dangling"), "kept/new"),
                bench.write("dangling", "made"),
                new Change.MakeLink(bench.path("kept/file"), "new"),
                new Change.Remove(bench.path("current")));
        Map<String, String> untouched = Tree.withTimes(bench.root.getParent());
        HostSession dry = bench.dry();
        dry.lock();
        dry.owe(List.of("restart"));

        List<ChangeReport> planned =
                changes.stream().flatMap(change -> plan(dry, change).stream()).toList();
        Map<String, String> foreseen = Tree.seenBy(dry.view(), bench.path(""));

        assertThat(Tree.withTimes(bench.root.getParent())).isEqualTo(untouched);
        assertThat(dry.owed()).containsExactly("restart");
        HostSession real = bench.real();
        assertThat(changes.stream().flatMap(change -> apply(real, change).stream()))
                .hasSizeGreaterThan(13)
                .isEqualTo(planned);
        assertThat(Tree.seenBy(real.view(), bench.path(""))).isEqualTo(foreseen);
    }

    @Test
    void aCommandSetsItsFactsAndMakesItsPathsUnknown() throws IOException {
        bench.file("known", "");
        Files.createSymbolicLink(bench.root.resolve("here"), Path.of("."));
        HostSession host = bench.dry();
        Change command = command("touch ran", Change.Effect.DECLARED)
                .setting(new Greeting(true), "planned")
                .touching(List.of(bench.path("here/made/tree")));

        List<ChangeReport> reports = plan(host, command, bench.write("made/tree/file", ""), bench.write("other", ""));

        assertThat(reports).extracting(ChangeReport::provisional).containsExactly(false, true, false);
        assertThat(host.view().read(new Greeting(true))).isEqualTo("planned");
        assertThat(host.view().read(new Greeting(false))).isEqualTo("real");
        assertThat(host.view().stat(bench.path("known")).exists()).isTrue();
        for (String path : List.of("made", "made/tree", "made/tree/below")) {
            assertThatThrownBy(() -> host.view().stat(bench.path(path))).isInstanceOf(UnknownValueException.class);
        }
        assertThatThrownBy(() -> host.view().list(bench.path(""))).isInstanceOf(UnknownValueException.class);
        assertThat(bench.root.resolve("ran")).doesNotExist();
    }

    @Test
    void afterAnUndeclaredCommandReportsAreProvisionalAndAMissingFolderIsAssumed() {
        HostSession host = bench.dry();
        List<ChangeReport> reports =
                plan(host, command("mkdir -p a/b", Change.Effect.UNDECLARED), bench.write("a/b/file", "x"));

        assertThat(reports).extracting(ChangeReport::provisional).containsExactly(false, true);
        assertThat(host.view().content(bench.path("a/b/file"))).contains(Content.of("x"));
    }

    @Test
    void aTaskThatOnlyChecksInARealRunIsSeenByNoOther() {
        HostSession host = bench.real();
        assertThat(plan(host, new Change.MakeDirectory(bench.path("a"), Attributes.KEEP), bench.write("a/file", "")))
                .hasSize(2);
        assertThat(host.view().stat(bench.path("a")).exists()).isFalse();
        assertThat(bench.state).doesNotExist();
    }

    @Test
    void aTaskThatIsRealInADryRunIsMadeAndRecorded() {
        HostSession host = bench.dry();
        plan(host, bench.write("file", "planned"));
        apply(host, bench.write("file", "real"));
        assertThat(host.view().content(bench.path("file"))).contains(Content.of("real"));
        assertThat(bench.journal("run-1").steps()).hasSize(1);
    }

    @Test
    void hiddenChangesShowNothingAndLeaveNoCommandText() throws IOException {
        Command secret = Command.of("echo", "s3cret");
        List<Change> changes = List.of(
                bench.write("s3cret", "s3cret"),
                new Change.RunCommand("say s3cret", secret, Change.Effect.DECLARED).undoneBy(secret),
                bench.write("absent/s3cret", ""));
        HostSession host = bench.real();

        Performed performed = host.perform(Origin.of("play", "task", "a"), changes, Visibility.NOTHING, true);

        assertThat(performed.changes()).hasSize(2).asString().doesNotContain("s3cret");
        assertThat(performed.failure().orElseThrow()).hasNoCause().hasMessageNotContaining("s3cret");
        assertThat(Files.readString(bench.state.resolve("runs/run-1/000002.json")))
                .doesNotContain("s3cret");
        assertThat(host.perform(Origin.of("", "", "a"), List.of(bench.write("key", "s3cret")), Visibility.NO_DIFF, true)
                        .changes())
                .singleElement()
                .asString()
                .contains("key")
                .doesNotContain("s3cret");
    }
}
