package org.woolyprovision.core.system;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;

/**
 * What systemd says of a unit.
 *
 * @param status the properties of {@code systemctl show}
 * @param enablement as {@code systemctl is-enabled} puts it; for a masked unit, what it will be once unmasked
 */
record Unit(Map<String, String> status, String enablement) {
    private static final List<String> ROOTS = List.of("/etc", "/usr/local/lib", "/usr/lib", "/lib");
    private static final Pattern INSTALLS = Pattern.compile("(?m)^\\s*(WantedBy|RequiredBy|UpheldBy|Alias|Also)\\s*=");

    record Query(String name, Manager manager) implements Fact<Unit> {
        @Override
        public Command command() {
            return Command.script(Unit.class, "unit-state.sh", name, manager.option());
        }

        @Override
        public Unit parse(CommandResult result) {
            Map<String, String> status = new TreeMap<>();
            result.stdout()
                    .lines()
                    .map(line -> line.split("=", 2))
                    .filter(pair -> pair.length == 2)
                    .forEach(pair -> status.put(pair[0], pair[1].strip()));
            String enablement = status.remove("Enablement");
            if (!result.succeeded() || enablement == null) {
                throw new TaskFailure("cannot ask systemd about " + name + ": " + result.explanation()
                        + (manager == Manager.USER
                                ? "\nThe user's own systemd must run: see \"loginctl enable-linger\"."
                                : "\nThe host must be running systemd. For another service manager, use \"command\"."));
            }
            return new Unit(Collections.unmodifiableMap(status), enablement);
        }
    }

    /** The unit as it is, or as it will be if systemd does not know it only because its file is new or planned. */
    static Unit read(UnitName name, Manager manager, HostView host) {
        Unit unit = host.read(new Query(name.text(), manager));
        if (unit.exists()) {
            return unit;
        }
        List<String> folders = Stream.concat(
                        Stream.of("~/.config").filter(own -> manager == Manager.USER), ROOTS.stream())
                .map(root -> root + (manager == Manager.SYSTEM ? "/systemd/system" : "/systemd/user"))
                .toList();
        return name.fileNames().stream()
                .flatMap(file -> folders.stream().map(folder -> new HostPath(folder).resolve(file)))
                .flatMap(path -> host.content(path).stream())
                .findFirst()
                .map(file -> unit.with("LoadState", "loaded")
                        .withEnablement(INSTALLS.matcher(file.text()).find() ? "disabled" : "static"))
                .orElse(unit);
    }

    private String property(String name) {
        return status.getOrDefault(name, "");
    }

    boolean exists() {
        return !property("LoadState").equals("not-found");
    }

    boolean masked() {
        return property("LoadState").equals("masked");
    }

    /** Whether it has no {@code [Install]} section, so that enabling and disabling mean nothing. */
    boolean fixed() {
        return !masked() && Set.of("static", "generated", "transient").contains(enablement);
    }

    boolean enabled() {
        return fixed() || (!masked() && enablement.equals("enabled"));
    }

    /** Whether it has died and waits for its next try. */
    boolean crashing() {
        return property("SubState").startsWith("auto-restart");
    }

    boolean running() {
        return !stopped() && !crashing() && !property("ActiveState").equals("deactivating");
    }

    boolean stopped() {
        return Set.of("inactive", "failed").contains(property("ActiveState"));
    }

    Unit generated() {
        return with("LoadState", "loaded").withEnablement("disabled");
    }

    Unit withRunning(boolean running) {
        return with("ActiveState", running ? "active" : "inactive").with("SubState", running ? "running" : "dead");
    }

    Unit withMasked(boolean masked) {
        return with("LoadState", masked ? "masked" : "loaded").with("UnitFileState", masked ? "masked" : enablement);
    }

    Unit withEnablement(String next) {
        return new Unit(with("UnitFileState", next).status, next);
    }

    private Unit with(String name, String value) {
        Map<String, String> next = new TreeMap<>(status);
        next.put(name, value);
        return new Unit(Collections.unmodifiableMap(next), enablement);
    }
}
