package org.woolyprovision.core.command;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.FreeForm;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.Rereading;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;

@Named("shell")
@Doc("Runs text in a shell. A dry run does not run it.")
public final class ShellModule implements Rereading<ShellModule.Args> {
    private static final Set<String> POSIX_SHELLS = Set.of("sh", "bash", "dash", "ksh", "zsh");

    record Args(
            @Doc("The text to run.") @FreeForm String cmd,
            @Doc("The shell; left out, `sh`.") Optional<HostPath> executable,
            @Doc(Execution.CHDIR) Optional<HostPath> chdir,
            @Doc(Execution.CREATES) Optional<HostPath> creates,
            @Doc(Execution.REMOVES) Optional<HostPath> removes,
            @Doc(Execution.STDIN) Optional<String> stdin,
            @Doc(Execution.NEWLINE) @Default("true") boolean stdinAddNewline,
            @Doc(Execution.STRIP) @Default("true") boolean stripEmptyEnds) {
        Args {
            if (cmd.isBlank()) {
                throw new IllegalArgumentException("the command is empty");
            }
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        Command command = command(args.executable(), args.cmd());
        return new Execution(
                        args.chdir(),
                        args.creates(),
                        args.removes(),
                        args.stdin(),
                        args.stdinAddNewline(),
                        args.stripEmptyEnds())
                .plan(command, args.cmd().strip(), args.cmd(), host);
    }

    static Command command(Optional<HostPath> executable, String text) {
        return executable.map(shell -> through(shell, text)).orElseGet(() -> Command.shell(text, List.of()));
    }

    /** The text may hold a secret, so a shell that can take it from the environment does. */
    private static Command through(HostPath shell, String text) {
        if (!POSIX_SHELLS.contains(shell.name())) {
            return Command.of(shell.text(), "-c", text);
        }
        return Command.script(ShellModule.class, "other-shell.sh", shell.text())
                .withEnvironment(Map.of("PROVISION_SCRIPT", text));
    }
}
