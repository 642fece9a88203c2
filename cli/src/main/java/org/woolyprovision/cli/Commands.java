package org.woolyprovision.cli;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The program's commands, in the order of its help. */
final class Commands {

    private static final List<Class<?>> ALL = List.of(
            InitCommand.class,
            ValidateCommand.class,
            PlanCommand.class,
            ApplyCommand.class,
            DriftCommand.class,
            ReportCommand.class,
            VerifyCommand.class,
            StatusCommand.class,
            DoctorCommand.class,
            WhyCommand.class,
            HistoryCommand.class,
            RollbackCommand.class,
            InventoryCommand.class,
            VaultCommand.class,
            DocCommand.class,
            ScheduleCommand.class);

    private Commands() {}

    /** Reading the flags of them all takes longer than starting Java, so a line that starts with one gets only that. */
    static CommandLine parser(RootOptions options, List<String> arguments) {
        List<Class<?>> named = ALL.stream()
                .filter(command ->
                        arguments.indexOf(command.getAnnotation(Command.class).name()) == 0)
                .toList();
        CommandLine parser = new CommandLine(options);
        (named.isEmpty() ? ALL : named).forEach(parser::addSubcommand);
        // Otherwise picocli would take the @FILE of -e for a file of more arguments.
        return parser.setExpandAtFiles(false)
                // As in Ansible, the last of a repeated flag wins.
                .setOverwrittenOptionsAllowed(true)
                .setToggleBooleanFlags(false)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(28);
    }
}
