package org.woolyprovision.engine.yaml;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.local.LocalUser;

/** Reads the values of {@code -e}: {@code key=value} pairs, a JSON or YAML mapping, or {@code @file}. */
public final class ExtraVariables {
    private static final String FLAG = "-e";

    private ExtraVariables() {}

    /** The raw variables of all options; a later one wins. */
    public static Map<String, Object> parse(List<String> options) {
        Diagnostics problems = new Diagnostics();
        Map<String, Object> variables = new LinkedHashMap<>();
        options.forEach(option -> problems.attempt(() -> parseOne(option)).ifPresent(variables::putAll));
        problems.throwIfAny();
        return variables;
    }

    private static Map<String, Object> parseOne(String option) {
        if (option.startsWith("@")) {
            String file = option.startsWith("@~/") ? LocalUser.home() + option.substring(2) : option.substring(1);
            return VariableFiles.read(Folders.resolve(Path.of(""), file));
        }
        SourceText source = SourceText.of(option, FLAG);
        String content = option.stripLeading();
        if (content.startsWith("{") || content.startsWith("[")) {
            return Yaml.parse(source).asMapping("the value of " + FLAG).rawEntries();
        }
        YamlNode.Scalar text = new YamlNode.Scalar(option, option, false, source.range(1, 1, option.length()));
        KeyValues parsed = KeyValues.parse(text, key -> true);
        if (parsed.rest().isPresent()) {
            throw parsed.rest()
                    .get()
                    .error(
                            FLAG + " takes key=value pairs, a JSON or YAML mapping, or @FILE",
                            option.contains("=")
                                    ? "quote a value that has spaces, as in: -e 'name=\"two words\"'"
                                    : "write -e name=value, or -e @FILE to read a file");
        }
        return parsed.pairs().rawEntries();
    }
}
