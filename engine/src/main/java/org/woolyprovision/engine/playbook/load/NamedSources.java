package org.woolyprovision.engine.playbook.load;

import java.nio.file.Files;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Template;
import org.woolyprovision.engine.input.InputLog;
import org.woolyprovision.engine.module.Argument;
import org.woolyprovision.engine.module.ArgumentDescription;
import org.woolyprovision.engine.module.ModuleSpec;
import org.woolyprovision.engine.module.SearchPath;
import org.woolyprovision.engine.yaml.YamlNode;

/** Logs a task's files and templates at load, since a dry run never opens those of a task that it cannot decide. */
final class NamedSources {
    private static final Pattern FILE_LOOKUP = Pattern.compile(
            "(?:^with_|\\b(?:lookup|query|q)\\s*\\(\\s*['\"])(?:\\w+\\.)*(?:file|template|first_found|ini|csvfile)");

    private NamedSources() {}

    /** For a task whose own text has a lookup of files. Which ones it reads is not known yet. */
    static void noteLookups(YamlNode keywords, Action action, SearchPath searchPath) {
        if (InputLog.isOpen()
                && (looksUpFiles(keywords) || looksUpFiles(action.entry().value()))) {
            noteAll(searchPath);
        }
    }

    private static boolean looksUpFiles(YamlNode node) {
        if (node instanceof YamlNode.Mapping mapping) {
            return mapping.entries().stream()
                    .anyMatch(entry -> FILE_LOOKUP.matcher(entry.key()).find() || looksUpFiles(entry.value()));
        }
        return node instanceof YamlNode.Scalar scalar
                ? FILE_LOOKUP.matcher(scalar.text()).find()
                : node.oneOrMany().stream().anyMatch(NamedSources::looksUpFiles);
    }

    static void noteAll(SearchPath searchPath) {
        noteFolders("files", searchPath);
        noteFolders("templates", searchPath);
    }

    private static void noteFolders(String subfolder, SearchPath searchPath) {
        searchPath.folders().stream()
                .map(folder -> folder.resolve(subfolder))
                .filter(Files::isDirectory)
                .forEach(InputLog::note);
    }

    static void note(ModuleSpec module, Map<String, Argument> arguments, SearchPath searchPath) {
        if (!InputLog.isOpen()) {
            return;
        }
        for (ArgumentDescription wanted : module.arguments()) {
            if (wanted.type().endsWith(" on the control machine")) {
                Stream.concat(Stream.of(wanted.name()), wanted.aliases().stream())
                        .map(arguments::get)
                        .filter(Objects::nonNull)
                        .forEach(given -> note(given, wanted.type().startsWith("template"), searchPath));
            }
        }
    }

    private static void note(Argument argument, boolean template, SearchPath searchPath) {
        try {
            if (argument.raw() instanceof Template) {
                noteFolders(template ? "templates" : "files", searchPath);
            } else if (argument.raw() instanceof String name && template) {
                searchPath.template(name);
            } else if (argument.raw() instanceof String name && !name.startsWith("/")) {
                // An absolute name may be the host's, under remote_src.
                searchPath.file(name);
            }
        } catch (InputException e) {
            // Whether the task needs the file is for the run to say.
        }
    }
}
