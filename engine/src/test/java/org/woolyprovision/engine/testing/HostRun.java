package org.woolyprovision.engine.testing;

import java.util.List;
import org.woolyprovision.engine.host.HostSession;
import org.woolyprovision.engine.host.Hosts;
import org.woolyprovision.engine.host.Performed;
import org.woolyprovision.engine.host.Visibility;
import org.woolyprovision.engine.journal.Origin;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

/** One run on a {@link LocalHost}. Its tasks share a cache and, in a dry run, see each other's changes. */
public final class HostRun implements AutoCloseable {
    private final String id;
    private final Hosts hosts;
    private final HostSession session;
    private final boolean dryRun;

    HostRun(String id, Hosts hosts, HostSession session, boolean dryRun) {
        this.id = id;
        this.hosts = hosts;
        this.session = session;
        this.dryRun = dryRun;
    }

    public String id() {
        return id;
    }

    public HostSession session() {
        return session;
    }

    public HostView view() {
        return session.view();
    }

    public <A extends Record> Outcome plan(TaskModule<A> module, A args) {
        return session.exclusively(() -> module.plan(args, view()));
    }

    /** Plans and performs. A change that cannot be made is thrown; a command that fails gives a failed result. */
    public <A extends Record> Applied task(TaskModule<A> module, A args) {
        return session.exclusively(() -> perform(module.plan(args, view())));
    }

    public Applied perform(Change... changes) {
        return perform(Outcome.of(changes));
    }

    private Applied perform(Outcome outcome) {
        Performed performed = session.perform(
                Origin.of("a play", "a task", LocalHost.NAME), outcome.changes(), Visibility.FULL, !dryRun);
        if (performed.failure().isPresent()) {
            throw performed.failure().get();
        }
        Result result = dryRun ? outcome.known() : conclude(outcome, performed.commands());
        return new Applied(performed.changes(), result, performed.commands());
    }

    private static Result conclude(Outcome outcome, List<CommandResult> commands) {
        if (outcome.conclusion().isPresent()) {
            return outcome.conclusion().get().apply(commands);
        }
        return commands.stream()
                .filter(command -> !command.succeeded())
                .findFirst()
                .map(command -> outcome.known().failing(command.explanation()))
                .orElse(outcome.known());
    }

    @Override
    public void close() {
        hosts.close();
    }
}
