package org.woolyprovision.engine.host.view;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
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
import org.woolyprovision.engine.plan.TaskFailure;

/** A host as it really is, for one user, through the cache. Paths here are absolute, with no link in their folders. */
public final class HostReader {
    private static final int LARGEST_CONTENT = 64 << 20;
    private static final int MOST_PATHS_AHEAD = 1000;
    private static final int MOST_PATHS_AT_A_LOOK = 250;

    private final RemoteShell shell;
    private final ReadCache cache;
    private final Contents contents;
    private final Supplier<Collection<HostPath>> upcoming;
    private final long user;

    /** @param upcoming asked at each miss for paths to fetch along with it */
    public HostReader(RemoteShell shell, ReadCache cache, Contents contents, Supplier<Collection<HostPath>> upcoming) {
        this.shell = shell;
        this.cache = cache;
        this.contents = contents;
        this.upcoming = upcoming;
        this.user = shell.identity().user().id();
    }

    Identity identity() {
        return shell.identity();
    }

    /** @param destination where the caller is heading, by way of {@code path} */
    Node node(HostPath path, HostPath destination) {
        Node node = cache.node(user, path).orElseGet(() -> fetch(path, destination));
        if (node.problem().isPresent()) {
            throw unreadable(path, node.problem().get());
        }
        return node;
    }

    private Node fetch(HostPath path, HostPath destination) {
        Set<HostPath> paths = new LinkedHashSet<>(List.of(destination));
        upcoming.get().stream()
                .flatMap(ahead -> Anchors.withoutAsking(ahead, identity()).stream())
                .filter(ahead -> !isCached(ahead))
                .limit(MOST_PATHS_AHEAD)
                .forEach(paths::add);
        int version = cache.version();
        Map<String, Node> nodes = Probe.ask(shell, paths, true);
        cache.keepNodes(user, version, nodes);
        // The host stops short of a path if one of its folders has gone since it was read.
        return nodes.getOrDefault(path.text(), Node.ABSENT);
    }

    /** Fills the cache with what is at these paths, and reads no file. */
    void look(List<HostPath> paths) {
        List<HostPath> missing = paths.stream().filter(path -> !isCached(path)).toList();
        for (int from = 0; from < missing.size(); from += MOST_PATHS_AT_A_LOOK) {
            int version = cache.version();
            List<HostPath> some = missing.subList(from, Math.min(missing.size(), from + MOST_PATHS_AT_A_LOOK));
            cache.keepNodes(user, version, Probe.ask(shell, some, false));
        }
    }

    private boolean isCached(HostPath path) {
        return cache.node(user, path).isPresent();
    }

    String checksum(HostPath path, Node node) {
        if (node.checksum().isPresent()) {
            return node.checksum().get();
        }
        int version = cache.version();
        Request request =
                Request.of("checksum", path.text()).handling(node.state().size());
        String text = ask(path, request).text();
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

    Content content(HostPath path, Node node) {
        if (node.checksum().isEmpty()) {
            return fetchContent(path, node);
        }
        return contents.get(node.checksum().get(), () -> fetchContent(path, node));
    }

    private Content fetchContent(HostPath path, Node node) {
        requireReadableSize(path, node.state().size());
        int version = cache.version();
        Request request = Request.of("content", path.text(), Integer.toString(LARGEST_CONTENT + 1));
        Content content = ask(path, request.handling(node.state().size())).content();
        requireReadableSize(path, content.size());
        contents.keep(content);
        keepChecksum(path, version, content.sha256());
        return content;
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
            String text = ask(folder, Request.of("list", folder.text())).text();
            List<String> names = text.isEmpty() ? List.of() : List.of(text.split("\0"));
            cache.keepListing(user, version, folder, names);
            return names;
        });
    }

    /** @param prepare makes the fact's command ready to run */
    CommandResult answer(Fact<?> fact, UnaryOperator<Command> prepare) {
        Optional<CommandResult> known = fact.live() ? Optional.empty() : cache.fact(user, fact);
        if (known.isPresent()) {
            return known.get();
        }
        int version = cache.version();
        CommandCall call = new CommandCall(prepare.apply(fact.command()));
        CommandResult result = call.result(shell, shell.send(call.request()));
        if (result.truncated()) {
            throw new TaskFailure("the host's answer about " + fact.getClass().getSimpleName() + " is longer than "
                    + (CommandCall.OUTPUT_LIMIT >> 20) + " MiB, and a part of it cannot be trusted");
        }
        if (!fact.live() && !result.timedOut()) {
            cache.keepFact(user, version, fact, result);
        }
        return result;
    }

    private Reply ask(HostPath path, Request request) {
        Reply reply = shell.send(request);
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
