package org.woolyprovision.wooly.server;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;

/** What systemd and Docker say of the server now. */
record ServerState(ScriptFields fields) {

    record Query(String name, HostPath checksums) implements Fact<ServerState> {
        @Override
        public Command command() {
            return Command.script(ServerState.class, "running.sh", name, checksums.text())
                    .withPrelude(ServerState.class, "unit-runtime.sh");
        }

        @Override
        public ServerState parse(CommandResult result) {
            return new ServerState(ScriptFields.of(result, "the server"));
        }

        @Override
        public boolean live() {
            return true;
        }
    }

    boolean active() {
        return fields.get("ActiveState").equals(Optional.of("active"));
    }

    /** Enabling a unit has systemd read its files, too. */
    boolean isLoadedAndEnabled() {
        return fields.get("NeedDaemonReload").equals(Optional.of("no"))
                && fields.get("UnitFileState").equals(Optional.of("enabled"));
    }

    boolean waitsToRestart() {
        return fields.get("SubState").orElse("").startsWith("auto-restart");
    }

    /** How many of its latest starts in a row followed a crash, in the last quarter of an hour. */
    long automaticStarts() {
        return fields.number("automatic_starts");
    }

    Duration activeFor() {
        return Duration.ofSeconds(fields.number("uptime") - fields.number("ActiveEnterTimestampMonotonic") / 1_000_000);
    }

    Optional<String> imageId() {
        return fields.get("image");
    }

    /** Empty if its unit noted none for this file. */
    Optional<String> checksumAtStart(HostPath file) {
        // The unit names the file as the variables spell it, perhaps with a doubled slash.
        return fields.values().entrySet().stream()
                .filter(field -> field.getKey().startsWith("read /")
                        && new HostPath(field.getKey().substring("read ".length())).equals(file))
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
