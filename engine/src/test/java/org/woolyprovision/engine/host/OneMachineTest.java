package org.woolyprovision.engine.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.woolyprovision.engine.host.Bench.apply;
import static org.woolyprovision.engine.host.Bench.plan;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.woolyprovision.engine.plan.Content;

/** Several inventory names that are one machine. */
@Tag("slow")
class OneMachineTest extends OnEachShell {
    private void onBothNames(Consumer<HostSession> work) {
        Hosts hosts = bench.run(false);
        Stream.of("a", "b")
                .map(name -> CompletableFuture.runAsync(
                        () -> work.accept(bench.session(hosts, name)), job -> new Thread(job).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }

    @Test
    void theyShareTheDryRunsChanges() {
        Hosts hosts = bench.run(true);
        plan(bench.session(hosts, "a"), bench.write("file", "planned"));

        assertThat(bench.session(hosts, "b").view().content(bench.path("file"))).contains(Content.of("planned"));
    }

    @Test
    void theirEditsOfOneFileAreAllKept() {
        onBothNames(host -> IntStream.range(0, 5)
                .forEach(round -> host.exclusively(() -> {
                    String text = host.view()
                            .content(bench.path("file"))
                            .map(Content::text)
                            .orElse("");
                    return apply(host, bench.write("file", text + host.view().name()));
                })));

        assertThat(bench.root.resolve("file")).content().hasSize(10);
        assertThat(bench.journal("run-1").steps()).hasSize(10);
    }

    @Test
    void theyWorkSideBySideOnDifferentFilesAndNeverWaitForEachOtherInACircle() {
        Phaser bothAreInATask = new Phaser(2);
        onBothNames(host -> host.exclusively(() -> {
            String name = host.view().name();
            host.view().stat(bench.path(name));
            bothAreInATask.arriveAndAwaitAdvance();
            host.view().stat(bench.path(name.equals("a") ? "b" : "a"));
            return apply(host, bench.write(name, ""));
        }));

        assertThat(bench.root.toFile().list()).containsExactlyInAnyOrder("a", "b");
    }
}
