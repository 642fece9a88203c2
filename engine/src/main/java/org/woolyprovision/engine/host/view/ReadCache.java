package org.woolyprovision.engine.host.view;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;

/**
 * What has been read from one machine, apart for each user. An answer that was on its way while something changed is
 * not kept: a reader takes a {@link #version} before it asks, and hands it in with the answer.
 */
public final class ReadCache {
    private final Map<Long, OfUser> users = new HashMap<>();
    private final List<HostPath> changed = new ArrayList<>();

    private final AtomicInteger changesOfRun;

    /** The caches of one run share {@code changesOfRun}. */
    public ReadCache(AtomicInteger changesOfRun) {
        this.changesOfRun = changesOfRun;
    }

    private final class OfUser {
        final Prefetched prefetched = new Prefetched(changesOfRun::get);
        final NavigableMap<String, PathNode> nodes = new TreeMap<>();
        final NavigableMap<String, List<String>> listings = new TreeMap<>();
        final Map<Fact<?>, CommandResult> facts = new HashMap<>();
    }

    synchronized Prefetched prefetched(long user) {
        return of(user).prefetched;
    }

    synchronized int version() {
        return changed.size();
    }

    synchronized Optional<PathNode> node(long user, HostPath path) {
        return Optional.ofNullable(of(user).nodes.get(path.text()));
    }

    synchronized Optional<List<String>> listing(long user, HostPath folder) {
        return Optional.ofNullable(of(user).listings.get(folder.text()));
    }

    synchronized Optional<CommandResult> fact(long user, Fact<?> fact) {
        return Optional.ofNullable(of(user).facts.get(fact));
    }

    synchronized void keepNodes(long user, int version, Map<String, PathNode> nodes) {
        List<HostPath> since = changed.subList(version, changed.size());
        nodes.forEach((path, node) -> {
            if (since.stream().noneMatch(top -> Subtrees.contains(top, new HostPath(path)))) {
                of(user).nodes.put(path, node);
            }
        });
    }

    synchronized void keepListing(long user, int version, HostPath folder, List<String> names) {
        if (version == version()) {
            of(user).listings.put(folder.text(), names);
        }
    }

    synchronized void keepFact(long user, int version, Fact<?> fact, CommandResult result) {
        if (version == version()) {
            of(user).facts.put(fact, result);
        }
    }

    /** Forgets {@code path} and all below it; and every fact, since nobody knows which files a fact reads. */
    public synchronized void drop(HostPath path) {
        changed.add(path);
        changesOfRun.incrementAndGet();
        for (OfUser user : users.values()) {
            Subtrees.remove(user.nodes, path);
            Subtrees.remove(user.listings, path);
            path.parent().ifPresent(folder -> user.listings.remove(folder.text()));
            user.facts.clear();
        }
    }

    /** Forgets the attributes of {@code folder}, and nothing of what it holds. */
    public synchronized void dropOnly(HostPath folder) {
        changesOfRun.incrementAndGet();
        users.values().forEach(user -> user.nodes.remove(folder.text()));
    }

    public void dropAll() {
        drop(Subtrees.ROOT);
    }

    private OfUser of(long user) {
        return users.computeIfAbsent(user, key -> new OfUser());
    }
}
