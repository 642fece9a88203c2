package org.woolyprovision.engine.host;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.host.shell.Identity;
import org.woolyprovision.engine.journal.RecordedStep;
import org.woolyprovision.engine.journal.StateFolder;
import org.woolyprovision.engine.plan.HostView;

/** One state folder on one machine, for reading its runs and taking them back. */
public final class Journal {
    private final SharedState run;
    private final Bookkeeper keeper;

    Journal(SharedState run, Bookkeeper keeper) {
        this.run = run;
        this.keeper = keeper;
    }

    /** The inventory name through which it is reached. */
    public String host() {
        return keeper.login().name();
    }

    /** Equal for the journals of one machine. */
    public String machine() {
        return keeper.login().machine();
    }

    public StateFolder state() {
        return new StateFolder(keeper.ledger().folder());
    }

    /** The real host, as the journal's owner sees it. */
    public HostView view() {
        return keeper.view();
    }

    /** For changing the paths that {@code user} changed. Root does so itself, since others cannot read its copies. */
    public HostSession forPathsOf(String user) {
        return keeper.shell().identity().isRoot() ? new HostSession(run, keeper, keeper.become()) : as(user);
    }

    /** For repeating or undoing what {@code user} ran. */
    public HostSession as(String user) {
        Identity owner = keeper.shell().identity();
        // Otherwise a service account could write itself an entry that says root.
        boolean mayChoose = owner.isRoot() || keeper.become().isEmpty();
        if (owner.user().name().equals(user) || !mayChoose) {
            return new HostSession(run, keeper, keeper.become());
        }
        boolean isLogin =
                keeper.login().shell(Optional.empty()).identity().user().name().equals(user);
        return new HostSession(
                run,
                keeper,
                isLogin ? Optional.empty() : Optional.of(keeper.login().becoming(user)));
    }

    /** This and the methods below do nothing in a dry run. */
    public void lock() {
        if (!run.dryRun()) {
            keeper.ledger().lock(keeper);
        }
    }

    public void markUndone(List<RecordedStep> steps) {
        if (!run.dryRun() && !steps.isEmpty()) {
            keeper.ledger()
                    .markUndone(keeper, steps.stream().map(RecordedStep::stem).toList());
        }
    }

    public void markRunUndone(String id) {
        if (!run.dryRun()) {
            keeper.ledger().markUndone(keeper, List.of(state().run(id).resolve("run")));
        }
    }

    public void owe(String host, Collection<String> handlers) {
        keeper.ledger().owe(keeper, host, handlers);
    }

    public void settle(String host, Collection<String> handlers) {
        keeper.ledger().settle(keeper, host, handlers);
    }
}
