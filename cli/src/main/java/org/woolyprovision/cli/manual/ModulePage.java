package org.woolyprovision.cli.manual;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.engine.module.ArgumentDescription;
import org.woolyprovision.engine.module.ModuleSpec;

/** The modules' reference, as Markdown. */
public final class ModulePage {
    private ModulePage() {}

    public static List<Line> of(List<ModuleSpec> modules) {
        List<String> lines = new ArrayList<>(List.of(
                "# Modules",
                "",
                "<!-- Written by scripts/reference, from the modules' code. -->",
                "",
                "`wooly-provision doc MODULE` shows the same in a terminal.",
                "",
                "| Module | Does |",
                "| --- | --- |"));
        modules.forEach(module ->
                lines.add(row("[" + module.name() + "](#" + module.name() + ")", Wording.firstSentence(module))));
        for (ModuleSpec module : modules) {
            lines.addAll(List.of("", "## " + module.name(), "", Wording.about(module)));
            if (!module.arguments().isEmpty()) {
                lines.addAll(List.of("", "| Argument | Type | Default | Meaning |", "| --- | --- | --- | --- |"));
            }
            for (ArgumentDescription argument : module.arguments()) {
                lines.add(row(
                        "`" + argument.name() + "`",
                        Wording.type(argument),
                        argument.required()
                                ? "required"
                                : Wording.defaultValue(argument).orElse(""),
                        Wording.about(argument)));
            }
        }
        return lines.stream().map(Line::of).toList();
    }

    private static String row(String... cells) {
        return Stream.of(cells).map(cell -> cell.replace("|", "\\|")).collect(Collectors.joining(" | ", "| ", " |"));
    }
}
