package org.woolyprovision.core.transfer;

import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.core.command.PathInfo;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.shell.ShellWords;

/** Calls to the shell functions that lie beside this class. */
final class Scripts {
    private static final int NAME_DIGITS = 16;

    private record Question(Command command) implements Fact<CommandResult> {
        @Override
        public CommandResult parse(CommandResult result) {
            return result;
        }
    }

    private Scripts() {}

    static Command calling(String calls, String... libraries) {
        String text = Stream.of(libraries)
                .map(name -> Command.script(Scripts.class, name).script().orElseThrow())
                .collect(Collectors.joining());
        return Command.shell(text + calls + "\n", List.of()).within(Duration.ZERO);
    }

    /** For a command that changes nothing. */
    static CommandResult ask(HostView host, Command command) {
        return host.read(new Question(command));
    }

    /** A name that comes again lets the next run clear away what a killed one left. Hosts may share the folder. */
    static HostPath workFolder(HostPath parent, HostPath target, HostView host) {
        String digest = Content.of("transfer\0" + host.name() + "\0" + target).sha256();
        return host.resolve(parent).resolve(".wooly-provision-" + digest.substring(0, NAME_DIGITS));
    }

    /** Removes the work folder, and prints the {@link PathInfo} of {@code path}. */
    static Change finish(HostPath folder, HostPath path) {
        String call = ShellWords.join(List.of("finish", folder.text(), PathInfo.FORMAT, path.text()));
        return new Change.RunCommand("clear the work folder", calling(call, "source.sh"), Effect.NONE);
    }
}
