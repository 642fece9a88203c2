package org.woolyprovision.engine.host.view;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntSupplier;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.Lookahead;

/**
 * What one user is expected to read from a machine, and the answers that came before they were asked for. Those are
 * thrown away at the run's next change or command on any host, since hosts share file systems and a controller.
 */
final class Prefetched {

    private static final Duration LIFE_OF_A_LIVE_ANSWER = Duration.ofMinutes(1);

    private final IntSupplier changes;
    private final List<Lookahead> expected = new ArrayList<>();
    private final Set<HostPath> expectedFiles = new LinkedHashSet<>();
    private final Map<String, PathNode> nodes = new HashMap<>();
    private final Map<HostPath, List<String>> listings = new HashMap<>();
    private final Map<Fact<?>, Answer> answers = new HashMap<>();
    private int stockedAt;

    private record Answer(CommandResult result, long nanos) {}

    /** @param changes counts the run's changes and commands */
    Prefetched(IntSupplier changes) {
        this.changes = changes;
    }

    synchronized void expect(Lookahead reads) {
        expected.add(reads);
    }

    synchronized List<Lookahead> takeExpected() {
        List<Lookahead> taken = List.copyOf(expected);
        expected.clear();
        return taken;
    }

    /** Contents wait until one has to be fetched, since most hosts have what another has sent already. */
    synchronized void expectFiles(Collection<HostPath> files) {
        expectedFiles.addAll(files);
    }

    synchronized List<HostPath> expectedFiles() {
        return List.copyOf(expectedFiles);
    }

    /** To be taken before asking, and handed in with the answer. */
    synchronized int version() {
        int now = changes.getAsInt();
        if (now != stockedAt) {
            nodes.clear();
            listings.clear();
            answers.clear();
            stockedAt = now;
        }
        return now;
    }

    synchronized void putNodes(int version, Map<String, PathNode> found) {
        if (version == version()) {
            nodes.putAll(found);
        }
    }

    synchronized void putListing(int version, HostPath folder, List<String> names) {
        if (version == version()) {
            listings.put(folder, names);
        }
    }

    synchronized void putAnswer(int version, Fact<?> fact, CommandResult result) {
        if (version == version()) {
            answers.put(fact, new Answer(result, System.nanoTime()));
        }
    }

    synchronized Optional<PathNode> node(HostPath path) {
        version();
        return Optional.ofNullable(nodes.get(path.text()));
    }

    synchronized Optional<List<String>> listing(HostPath folder) {
        version();
        return Optional.ofNullable(listings.get(folder));
    }

    synchronized Optional<CommandResult> answer(Fact<?> fact) {
        version();
        return Optional.ofNullable(answers.get(fact))
                .filter(answer -> !fact.live() || System.nanoTime() - answer.nanos() < LIFE_OF_A_LIVE_ANSWER.toNanos())
                .map(Answer::result);
    }
}
