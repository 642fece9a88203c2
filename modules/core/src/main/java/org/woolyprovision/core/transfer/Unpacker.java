package org.woolyprovision.core.transfer;

import java.time.ZoneOffset;
import java.util.List;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;

/** The user who unpacks. */
record Unpacker(long id, int umask, ZoneOffset zone) {

    static Unpacker of(HostView host) {
        CommandResult said = Scripts.ask(host, Command.script(Unpacker.class, "unpacker.sh"));
        if (!said.stdout().matches("\\d+\n[0-7]+\n[-+]\\d{4}\n")) {
            throw new TaskFailure("cannot ask for the user and the umask: " + said.explanation());
        }
        List<String> lines = said.stdout().lines().toList();
        return new Unpacker(
                Long.parseLong(lines.get(0)), Integer.parseInt(lines.get(1), 8), ZoneOffset.of(lines.get(2)));
    }
}
