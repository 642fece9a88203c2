package org.woolyprovision.cli.schedule;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.local.LocalUser;
import org.woolyprovision.engine.local.Reasons;

/** The schedules of one scope. */
public final class Timers {
    private final Scope scope;
    private final UnitFolder units;
    private final Systemd systemd;

    public Timers(Scope scope) {
        this.scope = scope;
        this.units = new UnitFolder(scope, scope.unitFolder());
        this.systemd = new Systemd(scope);
    }

    public List<String> names() {
        return units.names();
    }

    public Optional<Schedule> find(String name) {
        return units.find(name);
    }

    /** Refuses what can be refused without asking the service manager. */
    public void check(Schedule schedule) {
        Systemd.checkCalendar(schedule.calendar());
        Optional<Schedule> other =
                units.find(schedule.name()).filter(old -> !old.folder().equals(schedule.folder()));
        if (other.isPresent()) {
            throw new InputException(
                    "the schedule \"" + schedule.name() + "\" belongs to the site in "
                            + other.get().folder(),
                    "choose another --name, or remove that schedule first");
        }
    }

    /** Returns whether anything had to change. If systemd refuses the new units, the earlier ones are put back. */
    public boolean install(Schedule schedule, Map<String, String> texts) {
        requirePermission();
        Map<String, Optional<String>> before = new LinkedHashMap<>();
        for (String unit : texts.keySet()) {
            before.put(unit, units.text(unit));
            String loaded = systemd.properties(unit).getOrDefault("FragmentPath", "");
            // Our file would hide a unit of the same name from a package.
            if (!loaded.isEmpty()
                    && !Path.of(loaded).startsWith(units.folder())
                    && units.text(unit).isEmpty()) {
                throw UnitFolder.notOurs(Path.of(loaded));
            }
        }
        boolean same = texts.entrySet().stream()
                .allMatch(unit -> units.text(unit.getKey()).equals(Optional.of(unit.getValue())));
        if (same && isArmed(schedule) && isLoaded(schedule.service()) && isLoaded(schedule.timer())) {
            return false;
        }
        try {
            texts.forEach((unit, text) -> units.put(unit, Optional.of(text)));
            systemd.require("daemon-reload");
            systemd.require("restart", schedule.timer());
            systemd.require("enable", schedule.timer());
        } catch (InputException refused) {
            if (before.values().stream().allMatch(Optional::isEmpty)) {
                systemd.attempt("stop", schedule.timer());
            }
            before.forEach(units::put);
            systemd.attempt("daemon-reload");
            throw refused;
        }
        return true;
    }

    /** Also ends a check that is running. The reports stay. */
    public void remove(Schedule schedule) {
        requirePermission();
        if (!"not-found".equals(systemd.properties(schedule.timer()).get("LoadState"))) {
            systemd.require("stop", schedule.timer());
        }
        if (units.text(schedule.timer()).isPresent()) {
            systemd.require("disable", schedule.timer());
        }
        systemd.attempt("stop", schedule.service());
        forgetLastRun(schedule);
        units.put(schedule.timer(), Optional.empty());
        units.put(schedule.service(), Optional.empty());
        systemd.require("daemon-reload");
        systemd.attempt("reset-failed", schedule.service(), schedule.timer());
    }

    public TimerState state(Schedule schedule, Consumer<String> warn) {
        TimerState state =
                TimerState.of(schedule, systemd.properties(schedule.timer()), systemd.properties(schedule.service()));
        if (!state.enabled()) {
            warn.accept("the timer of \"" + schedule.name() + "\" is stopped or disabled; to mend that: "
                    + scope.command("systemctl") + " enable --now " + schedule.timer());
        }
        if (scope == Scope.USER && !Systemd.lingers()) {
            warn.accept("a user's timer runs only while they are logged in, unless they linger; to mend that: "
                    + "sudo loginctl enable-linger " + LocalUser.name());
        }
        return state;
    }

    /** Or a later timer of this name would fire at once. "systemctl clean" needs a user bus, which servers often lack. */
    private void forgetLastRun(Schedule schedule) {
        Path stamp = scope.stampFolder().resolve("stamp-" + schedule.timer());
        try {
            Files.deleteIfExists(stamp);
        } catch (IOException e) {
            throw new InputException("cannot remove " + stamp + ": " + Reasons.of(e), "check its permissions");
        }
    }

    private boolean isArmed(Schedule schedule) {
        return TimerState.isArmed(systemd.properties(schedule.timer()));
    }

    private boolean isLoaded(String unit) {
        Map<String, String> properties = systemd.properties(unit);
        return "loaded".equals(properties.get("LoadState")) && !"yes".equals(properties.get("NeedDaemonReload"));
    }

    private void requirePermission() {
        if (scope == Scope.SYSTEM && !LocalUser.isRoot()) {
            throw new InputException("only root can change a system timer", "use sudo, or --scope user");
        }
    }
}
