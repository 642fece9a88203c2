package org.woolyprovision.cli.manual;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.woolyprovision.cli.files.OwnTemplates;
import picocli.CommandLine;

/** The commands' help in other forms. */
public record CommandPages(CommandHelp program, List<CommandHelp> commands) {
    public static CommandPages of(CommandLine parser) {
        return new CommandPages(
                CommandHelp.of(parser.getCommandSpec()),
                parser.getSubcommands().values().stream()
                        .map(command -> CommandHelp.of(command.getCommandSpec()))
                        .toList());
    }

    public String markdown() {
        List<CommandHelp.Argument> all = commands.stream()
                .flatMap(command -> command.arguments().stream())
                .filter(argument -> !argument.everywhere() && !argument.names().isEmpty())
                .toList();
        List<CommandHelp.Argument> shared = all.stream()
                .distinct()
                .filter(flag -> Collections.frequency(all, flag) > 2)
                .toList();
        return render("flags.md.ftl", Map.of("shared", shared));
    }

    /** picocli's own script offers no files, which is what most of the arguments are. */
    public String bashCompletion() {
        return render("bash.ftl", Map.of());
    }

    public String zshCompletion() {
        return render("zsh.ftl", Map.of());
    }

    /** By their file names. */
    public Map<String, String> manPages(String version) {
        Map<String, String> pages = new HashMap<>();
        Stream.concat(Stream.of(program), commands.stream())
                .forEach(command -> pages.put(
                        program.name() + (command.equals(program) ? "" : "-" + command.name()) + ".1",
                        render("man.ftl", Map.of("command", command, "version", version))));
        return pages;
    }

    private String render(String template, Map<String, ?> more) {
        Map<String, Object> values = new HashMap<>(more);
        values.put("program", program);
        values.put("commands", commands);
        return OwnTemplates.render(CommandPages.class, template, values);
    }
}
