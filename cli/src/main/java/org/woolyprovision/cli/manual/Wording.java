package org.woolyprovision.cli.manual;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.woolyprovision.engine.module.ArgumentDescription;
import org.woolyprovision.engine.module.ModuleSpec;

/** What the terminal and the page both say of a module. Backticks mark code. */
final class Wording {
    private Wording() {}

    static String about(ModuleSpec module) {
        List<String> aliases = module.names().stream().skip(1).toList();
        return oneLine(module.doc()
                + alsoCalled(aliases)
                + module.freeForm()
                        .map(name -> " Text written straight after the module's name is `" + name + "`.")
                        .orElse(""));
    }

    static String about(ArgumentDescription argument) {
        return oneLine(argument.doc() + alsoCalled(argument.aliases()));
    }

    static String type(ArgumentDescription argument) {
        if (argument.choices().isEmpty()) {
            return argument.type();
        }
        return (argument.type().startsWith("list of") ? "list of " : "one of ") + code(argument.choices());
    }

    static Optional<String> defaultValue(ArgumentDescription argument) {
        return argument.defaultValue().map(value -> "`" + (value.isEmpty() ? "\"\"" : value) + "`");
    }

    static String firstSentence(ModuleSpec module) {
        return oneLine(module.doc()).split("(?<=\\.) (?=[A-Z`])", 2)[0];
    }

    private static String alsoCalled(List<String> aliases) {
        return aliases.isEmpty() ? "" : " Also called " + code(aliases) + ".";
    }

    private static String code(List<String> words) {
        return words.stream().map(word -> "`" + word + "`").collect(Collectors.joining(", "));
    }

    private static String oneLine(String text) {
        return text.strip().replaceAll("\\s+", " ");
    }
}
