package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.host.HostSession;
import org.woolyprovision.engine.playbook.Handler;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Play;
import org.woolyprovision.engine.variables.Position;
import org.woolyprovision.engine.variables.Variables;

/**
 * The handlers that each host has to run: those notified in this run, and those that its journal says an earlier run
 * left owed. A host's entry is used by one thread at a time.
 */
final class Debts {
    private final Variables variables;
    private final Targets targets;
    private final HandlerIndex index;
    private final Map<String, Account> accounts = new ConcurrentHashMap<>();

    private static final class Account {
        final Set<String> notified = new LinkedHashSet<>();
        final Set<String> fromEarlierPlays = new LinkedHashSet<>();
        final Set<String> perhaps = new HashSet<>();
        final Set<String> notifierPassed = new HashSet<>();
        final Set<String> tried = new HashSet<>();
        final Set<Handler> promisedInPlay = Collections.newSetFromMap(new IdentityHashMap<>());
        final Set<Handler> begunInPlay = Collections.newSetFromMap(new IdentityHashMap<>());
        boolean outOfReach;
    }

    Debts(Variables variables, Targets targets, HandlerIndex index) {
        this.variables = variables;
        this.targets = targets;
        this.index = index;
    }

    /** What earlier plays asked for waits for this play's tasks, as if an earlier run had left it. */
    void startPlay() {
        for (Account account : accounts.values()) {
            account.fromEarlierPlays.addAll(account.notified);
            account.notified.clear();
            account.perhaps.clear();
            account.notifierPassed.clear();
            account.promisedInPlay.clear();
            account.begunInPlay.clear();
        }
    }

    /** Records, before a change, that it will need these handlers. Returns those that were not owed already. */
    List<Handler> promise(String host, List<Handler> handlers, Position position) {
        Map<HostSession, List<Handler>> fresh = new LinkedHashMap<>();
        for (Handler handler : handlers) {
            journal(host, handler, position)
                    .filter(journal -> !journal.owed().contains(index.key(handler)))
                    .ifPresent(journal -> fresh.computeIfAbsent(journal, key -> new ArrayList<>())
                            .add(handler));
        }
        fresh.forEach((journal, its) -> journal.owe(keys(its)));
        fresh.values().forEach(account(host).promisedInPlay::addAll);
        return fresh.values().stream().flatMap(List::stream).toList();
    }

    /** Strikes a handler from the journal: it has run, or the change that it was promised for did not happen. */
    void settle(String host, Handler handler, Position position) {
        if (!account(host).notified.contains(index.key(handler))) {
            journal(host, handler, position).ifPresent(journal -> journal.settle(index.key(handler)));
        }
    }

    void notifyOf(String host, List<Handler> handlers, Position position) {
        promise(host, handlers, position);
        account(host).notified.addAll(keys(handlers));
    }

    /** Notified by a task whose result a dry run cannot know. */
    void perhapsNotify(String host, List<Handler> handlers) {
        account(host).perhaps.addAll(keys(handlers));
    }

    /** A task that notifies these handlers has run, so whatever they need from it is in place. */
    void notifierPassed(String host, List<Handler> handlers) {
        account(host).notifierPassed.addAll(keys(handlers));
    }

    /** The host has been reported as unreachable. If it stays in the run, its journal is left alone. */
    void outOfReach(String host) {
        account(host).outOfReach = true;
    }

    boolean isNotified(String host, Handler handler, boolean lastFlush) {
        Account account = account(host);
        String key = index.key(handler);
        return account.notified.contains(key)
                || (account.fromEarlierPlays.contains(key) && (lastFlush || account.notifierPassed.contains(key)));
    }

    boolean isPerhapsNotified(String host, Handler handler) {
        return account(host).perhaps.contains(index.key(handler));
    }

    /** A left-over handler waits for the flush at which it would have run the first time, or else the play's last. */
    boolean mayBeLeftOver(String host, Handler handler, boolean lastChance) {
        Account account = account(host);
        String key = index.key(handler);
        return !targets.isOffline()
                && !account.notified.contains(key)
                && !account.fromEarlierPlays.contains(key)
                && !account.tried.contains(key)
                && (lastChance || account.notifierPassed.contains(key));
    }

    /** Asks the host. */
    boolean isOwed(String host, Handler handler, Position position) {
        return journal(host, handler, position)
                .filter(journal -> journal.owed().contains(index.key(handler)))
                .isPresent();
    }

    /** The handler is being run. Unless it is settled it stays owed, but not to this run. */
    void take(String host, Handler handler) {
        Account account = account(host);
        String key = index.key(handler);
        account.notified.remove(key);
        account.fromEarlierPlays.remove(key);
        account.perhaps.remove(key);
        account.tried.add(key);
    }

    void begin(String host, Handler handler) {
        take(host, handler);
        account(host).begunInPlay.add(handler);
    }

    /** The handler was begun, and has to wait for a guard. */
    void giveBack(String host, Handler handler) {
        account(host).notified.add(index.key(handler));
        account(host).begunInPlay.remove(handler);
    }

    /** Whether the host has begun a handler in this play. */
    boolean ranAHandler(String host) {
        return !account(host).begunInPlay.isEmpty();
    }

    /** Of the handlers that the host has begun in this play, those that it owed already. */
    Set<String> inherited(String host) {
        Account account = account(host);
        List<String> promised = keys(List.copyOf(account.promisedInPlay));
        return account.begunInPlay.stream()
                .map(index::key)
                .filter(key -> !promised.contains(key))
                .collect(Collectors.toSet());
    }

    /** The host's changes in this play have been put back, so what they called for is no longer due. */
    void forgive(String host, Play play, Position position) {
        play.handlers().forEach(handler -> take(host, handler));
        account(host).promisedInPlay.forEach(handler -> {
            take(host, handler);
            settle(host, handler, position);
        });
    }

    /** The handlers that were notified and that no flush has reached, each with its hosts. */
    Map<String, List<String>> unreached(List<String> hosts) {
        Map<String, List<String>> unreached = new LinkedHashMap<>();
        for (String host : hosts) {
            Stream.concat(account(host).fromEarlierPlays.stream(), account(host).notified.stream())
                    .distinct()
                    .forEach(key -> unreached
                            .computeIfAbsent(key, name -> new ArrayList<>())
                            .add(host));
        }
        return unreached;
    }

    private List<String> keys(List<Handler> handlers) {
        return handlers.stream().map(index::key).toList();
    }

    // The journal of the user that the handler runs as, which is the same whichever task notified it.
    private Optional<HostSession> journal(String host, Handler handler, Position position) {
        if (targets.isOffline() || account(host).outOfReach) {
            return Optional.empty();
        }
        Keywords keywords = handler.keywords();
        Position at = index.position(handler, position);
        return targets.session(
                host,
                at.play(),
                variables.connectionScope(host, at),
                new StepSettings(keywords, variables.scope(host, at)));
    }

    private Account account(String host) {
        return accounts.computeIfAbsent(host, name -> new Account());
    }
}
