package org.woolyprovision.engine.lookup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Syntax;
import org.woolyprovision.engine.glob.Wildcard;
import org.woolyprovision.engine.input.InputLog;
import org.woolyprovision.engine.template.TemplateFiles;
import org.woolyprovision.engine.template.TemplateRequest;

/** The lookups {@code file}, {@code template} and {@code fileglob}. */
final class FileLookups {
    private FileLookups() {}

    static List<String> contents(LookupArguments question, LocalFiles files) {
        boolean left = question.flag("lstrip", false);
        boolean right = question.flag("rstrip", true);
        return question.texts().stream()
                .map(name -> files.text(name, "utf-8"))
                .map(text -> left ? text.stripLeading() : text)
                .map(text -> right ? text.stripTrailing() : text)
                .toList();
    }

    static List<@Nullable Object> rendered(LookupArguments question, LocalFiles files, Scope scope) {
        Syntax syntax = Syntax.USUAL;
        for (String option : Syntax.options()) {
            if (question.options().get(option) != null) {
                syntax = syntax.with(
                        option, Syntax.isFlag(option) ? question.flag(option, true) : question.option(option, ""));
            }
        }
        Object given = Objects.requireNonNullElse(question.options().get("template_vars"), Map.of());
        if (!(given instanceof Map<?, ?> map)) {
            throw question.error("needs a mapping for \"template_vars\"", "write template_vars={'name': value}");
        }
        Map<String, @Nullable Object> variables = new HashMap<>();
        map.forEach((name, value) -> variables.put(String.valueOf(name), value));
        List<@Nullable Object> results = new ArrayList<>();
        for (String name : question.texts()) {
            Path file = files.require("templates", name);
            List<Path> folders = Stream.concat(Stream.ofNullable(file.getParent()), files.folders().stream())
                    .toList();
            results.add(TemplateFiles.evaluate(
                    new TemplateRequest(file, name, folders, syntax, null), scope.with(variables)));
        }
        return results;
    }

    /** Only the last part of a term is a pattern, and the first folder in which anything matches gives all. */
    static List<String> matching(LookupArguments question, LocalFiles files) {
        List<String> found = new ArrayList<>();
        for (String term : question.texts()) {
            int slash = term.lastIndexOf('/');
            Predicate<String> matches = Wildcard.ofFileName(term.substring(slash + 1));
            List<Path> folders = slash < 0
                    ? files.places("files")
                    : files.first(files.candidates("files", term.substring(0, slash + 1))).stream()
                            .toList();
            List<Path> paths = folders.stream()
                    .map(folder -> filesIn(folder, matches, files))
                    .filter(list -> !list.isEmpty())
                    .findFirst()
                    .orElse(List.of());
            if (paths.isEmpty()) {
                files.foundNothing();
            }
            paths.forEach(InputLog::note);
            paths.forEach(path -> found.add(path.toString()));
        }
        return found;
    }

    private static List<Path> filesIn(Path folder, Predicate<String> matches, LocalFiles files) {
        files.requireWritten(path ->
                folder.normalize().equals(path.getParent()) && matches.test(String.valueOf(path.getFileName())));
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(
                            path -> matches.test(String.valueOf(path.getFileName())) && Files.isRegularFile(path))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new InputException("cannot list " + folder + " on the control machine", "let your user read it");
        }
    }
}
