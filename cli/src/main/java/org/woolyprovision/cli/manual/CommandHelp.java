package org.woolyprovision.cli.manual;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** What {@code --help} knows of a command, for the reference page, the man pages and the shells. */
public record CommandHelp(String name, String about, List<String> usage, List<Argument> arguments, List<String> notes) {
    /**
     * @param names a flag's, the shortest first; empty for an operand
     * @param value what stands for its value, such as {@code FILE}; empty for a switch
     * @param everywhere whether all commands take it
     */
    public record Argument(List<String> names, String value, String about, List<String> choices, boolean everywhere) {
        public String spelling() {
            return (String.join(", ", names) + " " + value).strip();
        }
    }

    public static CommandHelp of(CommandSpec command) {
        List<Argument> arguments = new ArrayList<>();
        command.positionalParameters().forEach(operand -> arguments.add(argument(List.of(), operand)));
        command.options().stream()
                .filter(option -> !option.hidden())
                .sorted(Comparator.comparingInt(OptionSpec::order))
                .forEach(option -> arguments.add(argument(
                        Stream.of(option.names())
                                .sorted(Comparator.comparingInt(String::length))
                                .toList(),
                        option)));
        return new CommandHelp(
                command.name(),
                String.join(" ", lines(command.usageMessage().description())),
                lines(command.commandLine().getHelp().synopsis(0)),
                arguments,
                lines(command.usageMessage().footer()));
    }

    private static Argument argument(List<String> names, ArgSpec argument) {
        List<String> choices = new ArrayList<>();
        if (argument.completionCandidates() != null) {
            argument.completionCandidates().forEach(choices::add);
        }
        return new Argument(
                names,
                argument.arity().max() == 0 ? "" : argument.paramLabel(),
                String.join(" ", lines(argument.description())),
                choices,
                argument.inherited());
    }

    private static List<String> lines(String... formats) {
        return Stream.of(formats)
                .flatMap(format -> format.replace("%n", "\n").replace("%%", "%").lines())
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
    }
}
