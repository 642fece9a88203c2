package org.woolyprovision.core.system;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.module.Alias;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.Rereading;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named({"systemd", "systemd_service", "service"})
@Doc("Keeps a systemd unit enabled and running, or not. One that has failed or waits to restart is not running.")
public final class Systemd implements Rereading<Systemd.Args> {
    enum State {
        STARTED,
        STOPPED,
        RESTARTED,
        RELOADED
    }

    record Args(
            @Doc("Unit name; `.service` may be left out.") @Alias({"service", "unit"})
            Optional<UnitName> name,

            @Doc("Whether it runs now; `restarted` and `reloaded` always act.")
            Optional<State> state,

            @Doc("Whether it starts at boot.") Optional<Boolean> enabled,
            @Doc("Whether it is barred from starting.") Optional<Boolean> masked,

            @Doc("Whether systemd first reads its files again.") @Alias("daemon-reload") @Default("false")
            boolean daemonReload,

            @Doc("Whether to go on without waiting for the unit.") @Default("false")
            boolean noBlock) {
        Args {
            boolean aboutUnit = state.isPresent() || enabled.isPresent() || masked.isPresent();
            if (aboutUnit && name.isEmpty()) {
                throw new IllegalArgumentException("\"state\", \"enabled\" and \"masked\" need \"name\"");
            }
        }
    }

    private static Change rereadUnits() {
        return new Change.RunCommand(
                "reload systemd's unit files", Command.of("systemctl", "daemon-reload"), Change.Effect.NONE);
    }

    @Override
    public boolean repeats(Args args, boolean asHandler) {
        return args.daemonReload() || rereads(args).isPresent();
    }

    private static Optional<State> rereads(Args args) {
        return args.state().filter(state -> state == State.RESTARTED || state == State.RELOADED);
    }

    @Override
    public Outcome afterRollback(Args args, HostView host) {
        List<Change> changes = new ArrayList<>(args.daemonReload() ? List.of(rereadUnits()) : List.of());
        rereads(args)
                .ifPresent(state -> changes.add(UnitSteps.refresh(args.name().orElseThrow(), state)));
        return Outcome.of(changes);
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        List<Change> changes = new ArrayList<>();
        if (args.daemonReload()) {
            changes.add(rereadUnits());
        }
        if (args.name().isEmpty()) {
            return Outcome.of(changes);
        }
        UnitName name = args.name().get();
        Unit before = Unit.read(name, host);
        UnitSteps steps = new UnitSteps(name, before, !args.noBlock());
        args.masked().ifPresent(steps::mask);
        args.enabled().ifPresent(steps::enable);
        args.state().ifPresent(steps::reach);
        changes.addAll(steps.changes());
        Result result = Result.OK.with("name", name.text()).with("status", before.status());
        if (args.enabled().isPresent()) {
            result = result.with("enabled", steps.unit().enabled());
        }
        if (args.enabled().equals(Optional.of(false)) && steps.unit().fixed()) {
            result = result.warning(
                    List.of(name + " has no [Install] section, so it cannot be disabled; mask it instead"));
        }
        if (args.state().isPresent()) {
            result = result.with("state", args.state().get() == State.STOPPED ? "stopped" : "started");
        }
        return Outcome.of(changes).reporting(result);
    }
}
