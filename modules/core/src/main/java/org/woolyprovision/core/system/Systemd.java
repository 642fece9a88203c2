package org.woolyprovision.core.system;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.module.Alias;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.Rereading;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.Unforeseen;

@Named({"systemd", "systemd_service"})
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

            @Doc("Whether systemd first executes itself again.") @Alias("daemon-reexec") @Default("false")
            boolean daemonReexec,

            @Doc("Whose units: the system's, those of the task's user, or those that all users get.") @Default("system")
            Manager scope,

            @Doc("Whether enabling and masking may replace links that are in the way.") @Default("false")
            boolean force,

            @Doc("Whether to go on without waiting for the unit.") @Default("false")
            boolean noBlock) {
        Args {
            check(
                    name.isPresent(),
                    state,
                    enabled.isPresent() || masked.isPresent(),
                    scope,
                    daemonReload || daemonReexec);
        }

        static void check(
                boolean named, Optional<State> state, boolean aboutFiles, Manager scope, boolean aboutDaemon) {
            if ((state.isPresent() || aboutFiles) && !named) {
                throw new IllegalArgumentException("\"state\", \"enabled\" and \"masked\" need \"name\"");
            }
            if (scope == Manager.GLOBAL && (state.isPresent() || aboutDaemon)) {
                throw new IllegalArgumentException(
                        "nothing runs in \"scope: global\", so it takes only \"enabled\" and \"masked\"");
            }
        }
    }

    @Override
    public boolean repeats(Args args, boolean asHandler) {
        return args.daemonReload() || args.daemonReexec() || rereads(args).isPresent();
    }

    private static Optional<State> rereads(Args args) {
        return args.state().filter(state -> state == State.RESTARTED || state == State.RELOADED);
    }

    @Override
    public Outcome afterRollback(Args args, HostView host) {
        List<Change> changes = new ArrayList<>(UnitSteps.ofDaemon(args));
        rereads(args)
                .ifPresent(state -> changes.add(UnitSteps.refresh(args.name().orElseThrow(), state, args.scope())));
        return Outcome.of(changes);
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        List<Change> changes = new ArrayList<>(UnitSteps.ofDaemon(args));
        if (args.name().isEmpty()) {
            return Outcome.of(changes).reporting(Result.OK.with("name", null).with("status", Map.of()));
        }
        UnitName name = args.name().get();
        Unit before = read(name, args, host);
        UnitSteps steps = new UnitSteps(name, before, args);
        args.masked().ifPresent(steps::mask);
        args.enabled().ifPresent(steps::enable);
        args.state().ifPresent(steps::reach);
        changes.addAll(steps.changes());
        Result result = Result.OK
                .with("name", name.written())
                .with("status", args.scope() == Manager.GLOBAL ? Map.of() : before.status());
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

    private static Unit read(UnitName name, Args args, HostView host) {
        Unit unit = Unit.read(name, args.scope(), host);
        if (unit.exists() || (args.state().isEmpty() && args.enabled().isEmpty())) {
            return unit;
        }
        if (host.read(new Unforeseen())) {
            throw new UnknownValueException(name + " is not there yet, and an earlier task may install it");
        }
        return (args.daemonReload() || args.daemonReexec()) && name.mayBeGenerated(host) ? unit.generated() : unit;
    }
}
