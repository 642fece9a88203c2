package org.woolyprovision.wooly.server;

import java.util.Optional;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;

/** The process that listens on a port: its name and id, and its PID namespace. */
public record Listener(String process, Optional<String> namespace) {

    public static Fact<Optional<Listener>> on(Port port) {
        return new Query(port);
    }

    private record Query(Port port) implements Fact<Optional<Listener>> {

        @Override
        public Command command() {
            return Command.script(Listener.class, "listener.sh", port.toString());
        }

        @Override
        public Optional<Listener> parse(CommandResult result) {
            ScriptFields fields = ScriptFields.of(result, "port " + port);
            return fields.get("listening")
                    .map(yes -> new Listener(fields.get("process").orElse("another program"), fields.get("namespace")));
        }

        @Override
        public boolean live() {
            return true;
        }
    }
}
