package org.woolyprovision.core.packages;

import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;

/** What a command that only asks has printed. */
record Answer(Command command) implements Fact<CommandResult> {
    @Override
    public CommandResult parse(CommandResult result) {
        return result;
    }

    static CommandResult to(Command command, HostView host) {
        return host.read(new Answer(command));
    }

    /** The output of a command that must succeed. */
    static String text(Command command, String purpose, HostView host) {
        return text(to(command, host), purpose);
    }

    static String text(CommandResult result, String purpose) {
        if (!result.succeeded()) {
            throw new TaskFailure("cannot " + purpose + ": " + result.explanation());
        }
        return result.stdout();
    }

    /** Whether a command would find at {@code path} something other than the file that the view has there. */
    static boolean missesPlanned(HostPath path, HostView host) {
        try {
            FileState seen = host.follow(path);
            String real = to(
                            Command.of(
                                    "stat",
                                    "-L",
                                    "-c",
                                    "%s %Y",
                                    "--",
                                    host.resolve(path).text()),
                            host)
                    .stdout();
            return seen.exists()
                    && !real.strip().equals(seen.size() + " " + seen.modified().getEpochSecond());
        } catch (UnknownValueException e) {
            return true;
        }
    }
}
