package org.woolyprovision.cli;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Words picocli's complaints as our other errors are worded. */
final class UsageErrors {
    private UsageErrors() {}

    static Diagnostic explain(ParameterException error) {
        CommandLine command = error.getCommandLine();
        CommandLine root = command.getParent();
        if (root != null && !root.getUnmatchedArguments().isEmpty()) {
            // In "-i inventory apply", the flag's value passes for a command.
            return unexpected(
                    root.getUnmatchedArguments().get(0).replaceFirst("(?s)=.*", "=..."),
                    root,
                    "see " + Program.NAME + " --help");
        }
        String help = "see " + command.getCommandSpec().qualifiedName() + " --help";
        if (error instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            // What follows an equals sign may be a secret.
            return unexpected(unmatched.getUnmatched().get(0).replaceFirst("(?s)=.*", "=..."), command, help);
        }
        if (error instanceof MissingParameterException missing
                && missing.getMissing().get(0) instanceof OptionSpec option) {
            return Diagnostic.of(option.longestName() + " needs a value")
                    .withRemedy("write " + option.longestName() + " " + option.paramLabel());
        }
        return Diagnostic.of(Objects.requireNonNullElse(error.getMessage(), "bad usage"))
                .withRemedy(help);
    }

    static String listOfCommands(CommandLine root) {
        return "the commands are " + String.join(", ", root.getSubcommands().keySet()) + "; see " + Program.NAME
                + " --help";
    }

    private static Diagnostic unexpected(String word, CommandLine command, String help) {
        boolean root = command.getParent() == null;
        if (word.startsWith("-")) {
            String flag = word.replaceFirst("=.*", "");
            if (root
                    && command.getSubcommands().values().stream()
                            .anyMatch(other -> flags(other).contains(flag))) {
                return Diagnostic.of(flag + " comes after the command").withRemedy(listOfCommands(command));
            }
            List<String> spelt = flags(command).stream()
                    .filter(name -> name.startsWith("--"))
                    .toList();
            return Diagnostic.of("unknown option \"" + flag + "\"" + (root ? "" : " for " + command.getCommandName()))
                    .suggesting(flag, spelt, help);
        }
        if (root) {
            return Diagnostic.of("unknown command \"" + word + "\"")
                    .suggesting(word, command.getSubcommands().keySet(), listOfCommands(command));
        }
        String wanted = command.getCommandSpec().positionalParameters().get(0).paramLabel();
        return Diagnostic.of("unexpected argument \"" + word + "\"")
                .withRemedy(command.getCommandName() + " takes one " + wanted + "; " + help);
    }

    private static Set<String> flags(CommandLine command) {
        return command.getCommandSpec().optionsMap().keySet();
    }
}
