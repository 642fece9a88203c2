package org.woolyprovision.engine.host.view;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.woolyprovision.engine.host.shell.CommandCall;
import org.woolyprovision.engine.host.shell.Identity;
import org.woolyprovision.engine.host.shell.RemoteShell;
import org.woolyprovision.engine.host.shell.Reply;
import org.woolyprovision.engine.host.shell.Request;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.Lookahead;
import org.woolyprovision.engine.plan.TaskFailure;

/** A host as it really is, for one user, through the cache. Paths here are absolute, with no link in their folders. */
public final class HostReader {
    private static final int LARGEST_CONTENT = 64 << 20;
    private static final int LARGEST_CONTENT_AHEAD = 256 << 10;
    private static final int MOST_CONTENTS_AHEAD = 50;
    private static final int MOST_PATHS_AHEAD = 1000;
    private static final int MOST_PATHS_AT_A_LOOK = 250;

    private final RemoteShell shell;
    private final ReadCache cache;
    private final Contents contents;
    private final Optional<Supplier<Lookahead>> upcoming;
    private final long user;
    private final Prefetched prefetched;

    /** @param upcoming asked at each miss what the next tasks will read; without it, nothing is read ahead or reused */
    public HostReader(RemoteShell shell, ReadCache cache, Contents contents, Optional<Supplier<Lookahead>> upcoming) {
        this.shell = shell;
        this.cache = cache;
        this.contents = contents;
        this.upcoming = upcoming;
        this.user = shell.identity().user().id();
        this.prefetched = cache.prefetched(user);
    }

    Identity identity() {
        return shell.identity();
    }

    void lookAhead(Lookahead reads) {
        if (upcoming.isPresent()) {
            prefetched.expect(reads);
            prefetched.expectFiles(anchored(reads.files()).toList());
        }
    }

    /** @param destination where the caller is heading, by way of {@code path} */
    PathNode node(HostPath path, HostPath destination) {
        PathNode node = known(path).orElseGet(() -> fetch(path, destination));
        if (node.problem().isPresent()) {
            throw unreadable(path, node.problem().get());
        }
        return node;
    }

    /** What is taken from the shelf counts as read now. */
    Optional<PathNode> known(HostPath path) {
        return cache.node(user, path).or(() -> {
            int version = cache.version();
            Optional<PathNode> shelved = prefetched.node(path);
            shelved.ifPresent(node -> cache.keepNodes(user, version, Map.of(path.text(), node)));
            return shelved;
        });
    }

    private PathNode fetch(HostPath path, HostPath destination) {
        Lookahead ahead = upcoming.map(Supplier::get).orElse(Lookahead.NOTHING);
        prefetched.expectFiles(anchored(ahead.files()).toList());
        Set<HostPath> paths = new LinkedHashSet<>(List.of(destination));
        paths.addAll(unknown(List.of(ahead)));
        int version = cache.version();
        Trip trip = new Trip();
        bringExpected(trip, paths);
        Map<String, PathNode> nodes = Probe.parse(shell, trip.make(shell, Probe.request(paths, true)));
        cache.keepNodes(user, version, nodes);
        // The host stops short of a path if one of its folders has gone since it was read.
        return nodes.getOrDefault(path.text(), PathNode.ABSENT);
    }

    private List<HostPath> unknown(List<Lookahead> reads) {
        return reads.stream()
                .flatMap(each -> Stream.of(each.paths(), each.files(), each.folders()))
                .flatMap(this::anchored)
                .filter(path -> peek(path).isEmpty())
                .distinct()
                .limit(MOST_PATHS_AHEAD)
                .toList();
    }

    private Stream<HostPath> anchored(List<HostPath> paths) {
        return paths.stream().flatMap(path -> Anchors.withoutAsking(path, identity()).stream());
    }

    private Optional<PathNode> peek(HostPath path) {
        return cache.node(user, path).or(() -> prefetched.node(path));
    }

    /** Fills the cache with what is at these paths, and reads no file. */
    void look(List<HostPath> paths) {
        List<HostPath> missing =
                paths.stream().filter(path -> known(path).isEmpty()).toList();
        for (int from = 0; from < missing.size(); from += MOST_PATHS_AT_A_LOOK) {
            int version = cache.version();
            List<HostPath> some = missing.subList(from, Math.min(missing.size(), from + MOST_PATHS_AT_A_LOOK));
            cache.keepNodes(user, version, Probe.parse(shell, send(new Trip(), Probe.request(some, false))));
        }
    }

    String checksum(HostPath path, PathNode node) {
        if (node.checksum().isPresent()) {
            return node.checksum().get();
        }
        int version = cache.version();
        Request request =
                Request.of("checksum", path.text()).handling(node.state().size());
        String text = ask(path, new Trip(), request).text();
        if (!text.matches("[0-9a-f]{64}  -\n")) {
            throw shell.nonsense();
        }
        String checksum = text.substring(0, 64);
        keepChecksum(path, version, checksum);
        return checksum;
    }

    /** The node that the caller has may carry planned attributes, which must not get into the cache. */
    private void keepChecksum(HostPath path, int version, String checksum) {
        cache.node(user, path)
                .ifPresent(real -> cache.keepNodes(user, version, Map.of(path.text(), real.withChecksum(checksum))));
    }

    Content content(HostPath path, PathNode node) {
        if (node.checksum().isEmpty()) {
            return fetchContent(path, node);
        }
        return contents.get(node.checksum().get(), () -> fetchContent(path, node));
    }

    private Content fetchContent(HostPath path, PathNode node) {
        requireReadableSize(path, node.state().size());
        int version = cache.version();
        Trip trip = new Trip();
        bringContents(trip, path);
        Content content = ask(
                        path,
                        trip,
                        contentRequest(path, LARGEST_CONTENT)
                                .handling(node.state().size()))
                .content();
        requireReadableSize(path, content.size());
        contents.keep(content);
        keepChecksum(path, version, content.sha256());
        return content;
    }

    /** They are kept by their checksum, so one that has changed meanwhile or is cut off is never taken for its file. */
    private void bringContents(Trip trip, HostPath besides) {
        prefetched.expectedFiles().stream()
                .filter(file -> !file.equals(besides))
                .filter(file -> peek(file)
                        .filter(node -> node.state().size() <= LARGEST_CONTENT_AHEAD)
                        .flatMap(PathNode::checksum)
                        .filter(checksum -> !contents.has(checksum))
                        .isPresent())
                .limit(MOST_CONTENTS_AHEAD)
                .forEach(file -> trip.bringRead(
                        contentRequest(file, LARGEST_CONTENT_AHEAD), reply -> contents.keep(reply.content())));
    }

    private static Request contentRequest(HostPath path, int largest) {
        return Request.of("content", path.text(), Integer.toString(largest + 1));
    }

    private static void requireReadableSize(HostPath path, long size) {
        if (size > LARGEST_CONTENT) {
            throw new TaskFailure(path + " is larger than " + (LARGEST_CONTENT >> 20)
                    + " MiB, the most that is read from a host; replace it whole, or change it with a command");
        }
    }

    List<String> list(HostPath folder) {
        return cache.listing(user, folder).orElseGet(() -> {
            int version = cache.version();
            List<String> names = prefetched
                    .listing(folder)
                    .orElseGet(() -> names(ask(folder, new Trip(), Request.of("list", folder.text()))));
            cache.keepListing(user, version, folder, names);
            return names;
        });
    }

    private static List<String> names(Reply listing) {
        return listing.text().isEmpty() ? List.of() : List.of(listing.text().split("\0"));
    }

    /** @param prepare makes the fact's command ready to run */
    CommandResult answer(Fact<?> fact, boolean mayBeRecent, UnaryOperator<Command> prepare) {
        Optional<CommandResult> known = fact.live() ? Optional.empty() : cache.fact(user, fact);
        if (known.isPresent()) {
            return known.get();
        }
        int version = cache.version();
        CommandResult result = prefetched
                .answer(fact)
                .filter(shelved -> upcoming.isPresent() && (mayBeRecent || !fact.live()))
                .orElseGet(() -> run(fact, prepare.apply(fact.command()), mayBeRecent));
        if (result.truncated()) {
            throw new TaskFailure("the host's answer about " + fact.getClass().getSimpleName() + " is longer than "
                    + (CommandCall.OUTPUT_LIMIT >> 20) + " MiB, and a part of it cannot be trusted");
        }
        if (!fact.live() && !result.timedOut()) {
            cache.keepFact(user, version, fact, result);
        }
        return result;
    }

    private CommandResult run(Fact<?> fact, Command command, boolean mayBeRecent) {
        int version = prefetched.version();
        CommandCall call = new CommandCall(command, fact.isGlance());
        Trip trip = new Trip();
        bringExpected(trip, Set.of(fact));
        CommandResult result = call.result(shell, trip.make(shell, call.request()));
        // A fetched file comes as many large answers, which must not pile up.
        if (fact.live() && (mayBeRecent || result.stdout().length() <= LARGEST_CONTENT_AHEAD)) {
            prefetched.putAnswer(version, fact, result);
        }
        return result;
    }

    private Reply send(Trip trip, Request request) {
        bringExpected(trip, Set.of());
        return trip.make(shell, request);
    }

    /** @param asked the paths or the fact that the trip is made for */
    private void bringExpected(Trip trip, Set<?> asked) {
        List<Lookahead> expected = prefetched.takeExpected();
        int version = prefetched.version();
        List<HostPath> paths =
                unknown(expected).stream().filter(path -> !asked.contains(path)).toList();
        if (!paths.isEmpty()) {
            trip.bringRead(
                    Probe.request(paths, true), reply -> prefetched.putNodes(version, Probe.parse(shell, reply)));
        }
        for (Lookahead reads : expected) {
            anchored(reads.folders())
                    .forEach(folder -> trip.bringRead(
                            Request.of("list", folder.text()),
                            reply -> prefetched.putListing(version, folder, names(reply))));
            for (Fact<?> fact : reads.facts()) {
                if (!asked.contains(fact) && isWorthBringing(fact)) {
                    CommandCall call = new CommandCall(fact.command(), fact.isGlance());
                    trip.bring(call.request(), reply -> prefetched.putAnswer(version, fact, call.result(shell, reply)));
                }
            }
        }
    }

    private boolean isWorthBringing(Fact<?> fact) {
        return cache.fact(user, fact).isEmpty()
                && prefetched.answer(fact).isEmpty()
                && fact.command().input().isEmpty()
                && fact.command().directory().isEmpty();
    }

    private Reply ask(HostPath path, Trip trip, Request request) {
        Reply reply = send(trip, request);
        if (reply.status() == Reply.CHANGED_MEANWHILE) {
            throw unreadable(path, "a link has taken the place of a folder on its way; run again");
        }
        if (!reply.succeeded()) {
            throw unreadable(path, reply.reason());
        }
        return reply;
    }

    private TaskFailure unreadable(HostPath path, String reason) {
        String remedy = !identity().isRoot() && reason.contains("denied") ? "; set become: true" : "";
        return new TaskFailure(
                "cannot read " + path + " as " + identity().user().name() + ": " + reason + remedy);
    }
}
