package org.woolyprovision.cli.manual;

import java.util.ArrayList;
import java.util.List;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.engine.module.ArgumentDescription;
import org.woolyprovision.engine.module.ModuleSpec;

/** The modules' reference, for the terminal. */
public final class ModuleText {
    private static final int WIDTH = 100;

    private ModuleText() {}

    public static List<Line> list(List<ModuleSpec> modules) {
        int column = modules.stream()
                        .mapToInt(module -> module.name().length())
                        .max()
                        .orElse(0)
                + 2;
        List<Line> lines = new ArrayList<>();
        for (ModuleSpec module : modules) {
            Line name = Line.of(Style.HEADING, module.name())
                    .then(" ".repeat(column - module.name().length()));
            lines.addAll(wrapped(name, Wording.firstSentence(module)));
        }
        return lines;
    }

    public static List<Line> of(ModuleSpec module) {
        List<Line> lines =
                new ArrayList<>(wrapped(Line.of(Style.HEADING, module.name()).then(": "), Wording.about(module)));
        for (ArgumentDescription argument : module.arguments()) {
            String need = argument.required()
                    ? "; required"
                    : Wording.defaultValue(argument)
                            .map(value -> "; default " + value)
                            .orElse("");
            lines.add(Line.EMPTY);
            lines.add(Line.of("  ")
                    .then(Style.HEADING, argument.name())
                    .then(Style.NOTE, (" (" + Wording.type(argument) + need + ")").replace("`", "")));
            lines.addAll(wrapped(Line.of("      "), Wording.about(argument)));
        }
        return lines;
    }

    private static List<Line> wrapped(Line start, String text) {
        int room = Math.max(WIDTH / 2, WIDTH - start.width());
        return start.thenHanging(start.width(), text.replaceAll("\\G(.{1," + room + "}|\\S+)(?: |$)", "$1\n"));
    }
}
