package org.woolyprovision.core.command;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.FreeForm;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.Rereading;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.shell.ShellWords;

@Named("command")
@Doc("Runs a program, without a shell. A dry run does not run it.")
public final class CommandModule implements Rereading<CommandModule.Args> {

    record Args(
            @Doc("The program and its arguments, with quotes as in a shell.") @FreeForm
            Optional<String> cmd,

            @Doc("The same as a list, in place of `cmd`.") Optional<List<String>> argv,

            @Doc("Whether `~` and `$NAME` in the arguments are filled in.") @Default("true")
            boolean expandArgumentVars,

            @Doc("Has no effect, as in Ansible, and draws a warning; use `shell`.")
            Optional<String> executable,

            @Doc(Execution.CHDIR) Optional<HostPath> chdir,
            @Doc(Execution.CREATES) Optional<HostPath> creates,
            @Doc(Execution.REMOVES) Optional<HostPath> removes,
            @Doc(Execution.STDIN) Optional<String> stdin,
            @Doc(Execution.NEWLINE) @Default("true") boolean stdinAddNewline,
            @Doc(Execution.STRIP) @Default("true") boolean stripEmptyEnds) {
        Args {
            if (cmd.isPresent() == argv.isPresent()) {
                throw new IllegalArgumentException("give either a command line or \"argv\"");
            }
            if (words(cmd, argv).isEmpty()) {
                throw new IllegalArgumentException("the command is empty");
            }
        }
    }

    private static List<String> words(Optional<String> cmd, Optional<List<String>> argv) {
        return cmd.map(Words::split).or(() -> argv).orElseThrow();
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        List<String> words = words(args.cmd(), args.argv());
        Command command = args.expandArgumentVars() ? Words.command(words) : Command.of(words);
        Outcome outcome = new Execution(
                        args.chdir(),
                        args.creates(),
                        args.removes(),
                        args.stdin(),
                        args.stdinAddNewline(),
                        args.stripEmptyEnds())
                .plan(command, ShellWords.join(words), words, host);
        List<String> warnings = args.executable().stream()
                .map(unused -> "\"command\" uses no shell, so \"executable\" has no effect; use \"shell\"")
                .toList();
        return new Outcome(
                outcome.changes(),
                outcome.known().warning(warnings),
                outcome.conclusion().map(conclude -> conclude.andThen(result -> result.warning(warnings))));
    }
}
