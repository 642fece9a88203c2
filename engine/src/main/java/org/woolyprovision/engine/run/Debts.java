package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.host.HostSession;
import org.woolyprovision.engine.playbook.Handler;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.variables.Position;
import org.woolyprovision.engine.variables.Variables;

/**
 * The handlers that each host has to run: those notified in this run, and those that its journal says an earlier run
 * left owed. A host's entry is used by one thread at a time.
 */
final class Debts {
    private final Variables variables;
    private final Targets targets;
    private final Map<String, Ledger> ledgers = new ConcurrentHashMap<>();

    enum Due {
        NO,
        /** Notified by a task whose result a dry run cannot know. */
        PERHAPS,
        NOTIFIED,
        LEFT_OVER
    }

    private static final class Ledger {
        final Set<String> notified = new HashSet<>();
        final Set<String> perhaps = new HashSet<>();
        final Set<String> notifierPassed = new HashSet<>();
        final Set<String> tried = new HashSet<>();
    }

    Debts(Variables variables, Targets targets) {
        this.variables = variables;
        this.targets = targets;
    }

    /** Records, before a change, that it will need these handlers. Returns those that were not owed already. */
    List<Handler> promise(String host, List<Handler> handlers, Position position) {
        List<Handler> fresh = new ArrayList<>();
        for (Handler handler : handlers) {
            journal(host, handler, position).ifPresent(journal -> {
                if (!journal.owed().contains(handler.qualifiedName())) {
                    journal.owe(List.of(handler.qualifiedName()));
                    fresh.add(handler);
                }
            });
        }
        return fresh;
    }

    /** Strikes a handler from the journal: it has run, or the change that it was promised for did not happen. */
    void settle(String host, Handler handler, Position position) {
        journal(host, handler, position)
                .filter(journal -> journal.owed().contains(handler.qualifiedName()))
                .ifPresent(journal -> journal.settle(handler.qualifiedName()));
    }

    void notifyOf(String host, List<Handler> handlers, Position position) {
        promise(host, handlers, position);
        handlers.forEach(handler -> ledger(host).notified.add(handler.qualifiedName()));
    }

    void perhapsNotify(String host, List<Handler> handlers) {
        handlers.forEach(handler -> ledger(host).perhaps.add(handler.qualifiedName()));
    }

    /** A task that notifies these handlers has run, so whatever they need from it is in place. */
    void notifierPassed(String host, List<Handler> handlers) {
        handlers.forEach(handler -> ledger(host).notifierPassed.add(handler.qualifiedName()));
    }

    /** A left-over handler waits for the flush at which it would have run the first time, or else the play's last. */
    Due due(String host, Handler handler, Position position, boolean lastChance) {
        Ledger ledger = ledger(host);
        String name = handler.qualifiedName();
        if (ledger.notified.contains(name)) {
            return Due.NOTIFIED;
        }
        if (!ledger.tried.contains(name)
                && (lastChance || ledger.notifierPassed.contains(name))
                && journal(host, handler, position)
                        .map(journal -> journal.owed().contains(name))
                        .orElse(false)) {
            return Due.LEFT_OVER;
        }
        return ledger.perhaps.contains(name) ? Due.PERHAPS : Due.NO;
    }

    /** The handler is being run. Unless it is settled it stays owed, but not to this run. */
    void take(String host, Handler handler) {
        Ledger ledger = ledger(host);
        ledger.notified.remove(handler.qualifiedName());
        ledger.perhaps.remove(handler.qualifiedName());
        ledger.tried.add(handler.qualifiedName());
    }

    // The journal of the user that the handler runs as, which is the same whichever task notified it.
    private Optional<HostSession> journal(String host, Handler handler, Position position) {
        if (targets.isOffline()) {
            return Optional.empty();
        }
        Keywords keywords = handler.task().keywords();
        Scope scope = variables.scope(host, position.at(keywords));
        return targets.session(host, scope, new Settings(keywords, scope));
    }

    private Ledger ledger(String host) {
        return ledgers.computeIfAbsent(host, name -> new Ledger());
    }
}
