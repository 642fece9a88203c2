package org.woolyprovision.engine.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.woolyprovision.engine.host.Bench.apply;
import static org.woolyprovision.engine.host.Bench.attempt;
import static org.woolyprovision.engine.host.Bench.execute;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Lookahead;
import org.woolyprovision.engine.transport.Connection;
import org.woolyprovision.engine.transport.UnreachableException;

@Tag("slow")
class ReadsTest extends OnEachShell {
    private record Unique(boolean live) implements Fact<String> {
        @Override
        public Command command() {
            return Command.of("cat", "/proc/sys/kernel/random/uuid");
        }

        @Override
        public String parse(CommandResult result) {
            return result.stdout();
        }
    }

    private record Glance(String script) implements Fact<CommandResult> {
        @Override
        public Command command() {
            return Command.shell(script, List.of());
        }

        @Override
        public CommandResult parse(CommandResult result) {
            return result;
        }

        @Override
        public boolean isGlance() {
            return true;
        }
    }

    @Test
    void linksAreFollowedAsTheKernelFollowsThem() throws IOException {
        bench.file("a/b/file", "text");
        Files.createSymbolicLink(bench.root.resolve("deep"), Path.of("a/b"));
        Files.createSymbolicLink(bench.root.resolve("loop"), Path.of("loop"));
        HostView view = bench.dry().view();

        assertThat(view.resolve(bench.path("deep/../b/absent/x"))).isEqualTo(bench.path("a/b/absent/x"));
        assertThat(view.stat(bench.path("deep")).linkTarget()).isEqualTo("a/b");
        assertThat(view.follow(bench.path("deep/file")).size()).isEqualTo(4);
        assertThat(view.content(bench.path("deep"))).isEmpty();
        assertThat(view.stat(bench.path("deep/file/below")).exists()).isFalse();
        assertThat(view.content(new HostPath("/proc/mounts")).orElseThrow().text())
                .contains(" /proc ");
        assertThatThrownBy(() -> view.content(bench.path("loop"))).hasMessageContaining("loop");
    }

    @Test
    void homeAndRelativePathsAreTheHosts() {
        HostView view = bench.dry().view();
        for (String text : List.of("x", "./x", "~/x", "$HOME/x", "../root/x")) {
            assertThat(view.resolve(new HostPath(text))).isEqualTo(bench.path("x"));
        }
        assertThat(view.resolve(new HostPath("~root"))).isEqualTo(new HostPath("/root"));
        assertThatThrownBy(() -> view.stat(new HostPath("~no-such-user/x"))).hasMessageContaining("no such user");
        assertThatThrownBy(() -> view.stat(new HostPath("$TMPDIR/x"))).hasMessageContaining("only $HOME");
    }

    @Test
    void readingAheadAnswersManyPathsInOneRoundTrip() throws IOException {
        Files.createSymbolicLink(bench.root.resolve("link"), Path.of("real"));
        List<HostPath> paths = new ArrayList<>();
        for (int i = 0; i < 10; i++) {
            bench.file("real/file\\" + i, "text " + i);
            paths.add(bench.path("link/file\\" + i));
        }
        HostSession host = bench.dry();
        host.readAhead(() -> Lookahead.ofPaths(paths));

        assertThat(host.owed()).isEmpty();
        assertThat(paths)
                .allSatisfy(path -> assertThat(host.view().checksum(path)).isPresent());
        assertThat(host.roundTrips()).isEqualTo(readAhead ? 2 : 12);
    }

    @Test
    void whatIsNamedAheadComesWithTheNextAnswerAndOneFailureSpoilsNoOther() throws IOException {
        bench.file("folder/one", "first");
        bench.file("folder/two", "second");
        HostSession host = bench.dry();
        HostView view = host.view();
        view.lookAhead(new Lookahead(
                List.of(bench.path("absent")),
                List.of(bench.path("folder/one"), bench.path("folder/two")),
                List.of(bench.path("absent"), bench.path("folder")),
                List.of(new Glance("echo seen; echo dropped >&2; exit 3"), new Unique(false))));

        assertThat(view.read(new Unique(true))).isNotEqualTo(view.read(new Unique(false)));
        assertThat(view.read(new Glance("echo seen; echo dropped >&2; exit 3")))
                .isEqualTo(CommandResult.of(3, "seen\n", ""));
        assertThat(view.stat(bench.path("absent")).exists()).isFalse();
        assertThat(view.list(bench.path("folder"))).containsExactly("one", "two");
        assertThat(view.content(bench.path("folder/one"))).contains(Content.of("first"));
        assertThat(view.content(bench.path("folder/two"))).contains(Content.of("second"));
        assertThat(host.roundTrips()).isEqualTo(readAhead ? 3 : 11);
    }

    @Test
    void whatCameAheadOrIsRecentDoesNotOutlastAChangeAnywhere() throws IOException {
        bench.file("shared", "old");
        HostSession host = bench.real();
        HostView view = host.view();
        view.lookAhead(Lookahead.ofPaths(List.of(bench.path("shared"))));
        String recent = view.readRecent(new Unique(true));
        assertThat(view.readRecent(new Unique(true)).equals(recent)).isEqualTo(readAhead);

        bench.file("shared", "new, by way of another host");
        apply(host, bench.write("elsewhere", ""));

        assertThat(view.checksum(bench.path("shared")))
                .contains(Content.of("new, by way of another host").sha256());
        assertThat(view.readRecent(new Unique(true))).isNotEqualTo(recent);
    }

    @Test
    void contentIsFetchedOnceForEachChecksum() throws IOException {
        bench.file("one", "same");
        bench.file("two", "same");
        Hosts hosts = bench.run(true);
        bench.session(hosts, "a").view().content(bench.path("one"));
        HostSession second = bench.session(hosts, "b");
        second.view().stat(bench.path("two"));
        int before = second.roundTrips();

        assertThat(second.view().content(bench.path("two"))).contains(Content.of("same"));
        assertThat(second.roundTrips()).isEqualTo(before);
    }

    @Test
    void aWriteDropsOnlyItsPathAndACommandDropsEverything() throws IOException {
        bench.file("other", "old");
        HostSession host = bench.real();
        HostView view = host.view();
        view.content(bench.path("other"));
        view.list(bench.path(""));
        apply(host, bench.write("file", ""));
        int before = host.roundTrips();
        view.content(bench.path("other"));
        assertThat(host.roundTrips()).isEqualTo(before);
        assertThat(view.list(bench.path(""))).containsExactly("file", "other");

        String stable = view.read(new Unique(false));
        assertThat(view.read(new Unique(false))).isEqualTo(stable);
        assertThat(view.read(new Unique(true))).isNotEqualTo(view.read(new Unique(true)));
        execute(host, Command.shell("printf new >other", List.of()));
        assertThat(view.content(bench.path("other"))).contains(Content.of("new"));
        assertThat(view.read(new Unique(false))).isNotEqualTo(stable);
    }

    @Test
    void aHostThatCannotBeReachedIsTriedOnce() {
        AtomicInteger attempts = new AtomicInteger();
        Supplier<Connection> refusing = () -> {
            throw new UnreachableException("attempt " + attempts.incrementAndGet());
        };
        HostSession host = bench.run(false).session("a", "local", refusing, Optional.empty(), Optional.empty());
        HostView view = host.view();
        assertThat(attempts).hasValue(0);

        assertThatThrownBy(() -> view.stat(bench.path("x"))).hasMessage("attempt 1");
        assertThat(attempt(host, true, bench.write("x", "")).failure().orElseThrow())
                .hasMessage("attempt 1");
    }
}
