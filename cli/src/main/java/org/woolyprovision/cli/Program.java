package org.woolyprovision.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.terminal.Console;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.Warnings;
import org.woolyprovision.engine.secret.Secrets;
import org.woolyprovision.engine.vault.Vault;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Turns one command line into one exit code. Nothing that goes wrong gets past it. */
final class Program {
    static final String NAME = "wooly-provision";

    private Program() {}

    /** {@code folder} is where relative paths start, and where settings are looked for. */
    static int run(List<String> arguments, Console console, Path folder) {
        return run(arguments, console, folder, System.getenv());
    }

    /** Ansible's settings are taken from {@code environment}. */
    static int run(List<String> arguments, Console console, Path folder, Map<String, String> environment) {
        if (arguments.equals(List.of("--version"))) {
            // Scripts ask this often, and it needs no parser.
            return showVersion(new Invocation(console, folder, environment, Optional.empty(), false, 0));
        }
        RootOptions options = new RootOptions();
        CommandLine parser = Commands.parser(options, arguments);
        ParseResult parsed;
        try {
            parsed = parser.parseArgs(arguments.toArray(String[]::new));
        } catch (ParameterException e) {
            return new Invocation(
                            console, folder, commandName(e.getCommandLine()), RootOptions.asksForJson(arguments), 0)
                    .fail(Ending.BAD_INPUT, List.of(UsageErrors.explain(e)));
        }
        CommandLine chosen =
                parsed.hasSubcommand() ? parsed.subcommand().commandSpec().commandLine() : parser;
        Invocation invocation =
                new Invocation(console, folder, environment, commandName(chosen), options.json(), options.verbosity());
        return new Vault().during(() -> attempt(options, chosen, invocation));
    }

    private static int attempt(RootOptions options, CommandLine chosen, Invocation invocation) {
        try {
            return Warnings.during(invocation::warn, () -> perform(options, chosen, invocation));
        } catch (InputException e) {
            return invocation.fail(invocation.changedAHost() ? Ending.FAILED : Ending.BAD_INPUT, e.diagnostics());
        } catch (RuntimeException | Error e) {
            return failInternally(invocation, e);
        }
    }

    private static int perform(RootOptions options, CommandLine chosen, Invocation invocation) {
        options.check();
        if (options.help) {
            String help = chosen.getUsageMessage(Help.Ansi.OFF);
            invocation.show(help.lines().map(Line::of).toList());
            return invocation.end(Ending.OK, Map.of("help", help));
        }
        if (options.version) {
            return showVersion(invocation);
        }
        if (chosen.getCommandSpec().userObject() instanceof Subcommand command) {
            return command.perform(invocation);
        }
        throw new InputException("no command was given", UsageErrors.listOfCommands(chosen));
    }

    private static int showVersion(Invocation invocation) {
        Build build = Build.current();
        invocation.show(List.of(Line.of(NAME + " " + build)));
        return invocation.end(Ending.OK, Map.of("version", build.version(), "commit", build.commit()));
    }

    static int failInternally(Invocation invocation, Throwable fault) {
        if (invocation.verbosity() >= 3) {
            StringWriter trace = new StringWriter();
            fault.printStackTrace(new PrintWriter(trace));
            invocation
                    .console()
                    .err()
                    .print(Secrets.mask(trace.toString()).lines().map(Line::of).toList());
        }
        if (fault instanceof InvalidPathException) {
            return invocation.fail(
                    invocation.changedAHost() ? Ending.FAILED : Ending.BAD_INPUT,
                    List.of(Diagnostic.of("a path cannot be used on this machine")
                            .withRemedy(UserPaths.REMEDY)));
        }
        // The exception's own message could quote a secret, so it too waits for -vvv.
        Diagnostic diagnostic = fault instanceof OutOfMemoryError
                ? Diagnostic.of(NAME + " ran out of memory")
                        .withRemedy("use fewer --forks, or raise -Xmx in WOOLY_PROVISION_JAVA_OPTIONS")
                : Diagnostic.of("internal error (" + fault.getClass().getSimpleName() + "); this is a fault in " + NAME
                                + ", not in your input")
                        .withRemedy("please report it, with the trace that -vvv prints");
        return invocation.fail(Ending.INTERNAL_ERROR, List.of(diagnostic));
    }

    private static Optional<String> commandName(CommandLine command) {
        return command.getParent() == null ? Optional.empty() : Optional.of(command.getCommandName());
    }
}
