package org.woolyprovision.core.system;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Change.RunCommand;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.TaskFailure;

/** Collects the commands for one unit, and keeps track of the state that they leave it in. */
final class UnitSteps {
    private final UnitName name;
    private final Systemd.Args args;
    private final List<Change> changes = new ArrayList<>();
    private Unit unit;

    UnitSteps(UnitName name, Unit unit, Systemd.Args args) {
        this.name = name;
        this.unit = unit;
        this.args = args;
    }

    /** The host decides, since a dry rollback does not know what the undone commands leave. */
    static Change refresh(UnitName name, Systemd.State state, Manager manager) {
        String verb = state == Systemd.State.RESTARTED ? "restart" : "reload";
        return new RunCommand(
                verb + " " + name + ", unless it is stopped or gone",
                script("refresh-" + verb, name.text(), "", manager.option(), ""),
                Change.Effect.DECLARED);
    }

    /** What the task asks of systemd itself. */
    static List<Change> ofDaemon(Systemd.Args args) {
        List<Change> changes = new ArrayList<>();
        if (args.daemonReload()) {
            changes.add(ofDaemon("reload systemd's unit files", "daemon-reload", args.scope()));
        }
        if (args.daemonReexec()) {
            changes.add(ofDaemon("have systemd execute itself again", "daemon-reexec", args.scope()));
        }
        return changes;
    }

    private static Change ofDaemon(String description, String verb, Manager manager) {
        return new RunCommand(description, script(verb, "", "", manager.option(), ""), Change.Effect.NONE);
    }

    List<Change> changes() {
        return changes;
    }

    Unit unit() {
        return unit;
    }

    void mask(boolean wanted) {
        if (unit.masked() != wanted) {
            add(wanted ? "mask" : "unmask", wanted ? "unmask" : "mask", unit.withMasked(wanted));
        }
    }

    void enable(boolean wanted) {
        requireUsable(wanted);
        if (unit.enabled() != wanted && !unit.fixed()) {
            add(
                    wanted ? "enable" : "disable",
                    wanted ? "disable" : "enable",
                    unit.withEnablement(wanted ? "enabled" : "disabled"));
        }
    }

    void reach(Systemd.State state) {
        if (state == Systemd.State.STOPPED) {
            stop();
        } else if (!unit.running()) {
            requireUsable(true);
            // "start" would only join the wait for the next automatic try.
            add(unit.crashing() ? "restart" : "start", "stop-and-forget", unit.withRunning(true));
        } else if (state != Systemd.State.STARTED) {
            requireUsable(true);
            changes.add(step(state == Systemd.State.RESTARTED ? "restart" : "reload"));
        }
    }

    private void stop() {
        if (unit.stopped()) {
            requireUsable(false);
        } else {
            add("stop", "start-afresh", unit.withRunning(false));
        }
    }

    private void requireUsable(boolean unmasked) {
        if (!unit.exists()) {
            throw new TaskFailure("systemd has no unit " + name + ". Check the name, or install the unit first.");
        }
        if (unmasked && unit.masked()) {
            throw new TaskFailure(name + " is masked. If it should run here, add \"masked: false\".");
        }
    }

    private void add(String verb, String reverse, Unit after) {
        unit = after;
        changes.add(step(verb).undoneBy(command(reverse)));
    }

    private RunCommand step(String verb) {
        return new RunCommand(verb + " " + name, command(verb), Change.Effect.DECLARED)
                .setting(new Unit.Query(name.text(), args.scope()), unit);
    }

    private Command command(String verb) {
        return script(
                verb,
                name.text(),
                args.noBlock() ? "--no-block" : "",
                args.scope().option(),
                args.force() ? "--force" : "");
    }

    /** With no limit of ours: each unit has its own. */
    private static Command script(String... words) {
        return Command.script(UnitSteps.class, "unit-change.sh", words).within(Duration.ZERO);
    }
}
