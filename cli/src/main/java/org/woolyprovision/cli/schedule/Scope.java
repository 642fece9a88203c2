package org.woolyprovision.cli.schedule;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.local.LocalUser;

/** Which systemd runs a timer: the machine's, as root, or the user's own. */
public enum Scope {
    SYSTEM,
    USER;

    public static Scope usual() {
        return LocalUser.isRoot() ? SYSTEM : USER;
    }

    public static Scope named(String word) {
        return switch (word) {
            case "system" -> SYSTEM;
            case "user" -> USER;
            default ->
                throw new InputException(Diagnostic.of("unknown scope \"" + word + "\"")
                        .suggesting(word, List.of("user", "system"), "--scope takes user or system"));
        };
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Beside the journal's folder and not in it, because this machine may be a managed host too. */
    public Path reportFolder(String name) {
        Path base = this == SYSTEM ? Path.of("/var/lib") : LocalUser.folder("XDG_STATE_HOME", ".local/state");
        return base.resolve("wooly-provision-reports").resolve(name);
    }

    Path unitFolder() {
        return this == SYSTEM
                ? Path.of("/etc/systemd/system")
                : LocalUser.folder("XDG_CONFIG_HOME", ".config").resolve("systemd/user");
    }

    /** Where systemd keeps the time at which each timer last fired. */
    Path stampFolder() {
        Path base = this == SYSTEM ? Path.of("/var/lib") : LocalUser.folder("XDG_DATA_HOME", ".local/share");
        return base.resolve("systemd/timers");
    }

    /** A command such as systemctl, as a person would type it for this scope. */
    String command(String program) {
        return this == SYSTEM ? program : program + " --user";
    }
}
