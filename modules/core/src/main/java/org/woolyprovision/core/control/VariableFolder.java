package org.woolyprovision.core.control;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.PythonRegex;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.input.InputLog;
import org.woolyprovision.engine.module.SearchPath;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.yaml.Folders;

/** Chooses the files that {@code include_vars} reads from a folder. */
record VariableFolder(IncludeVars.Args args) {

    /** Folder by folder. Throws {@link TaskFailure} if there is no such folder, or a file has a wrong ending. */
    List<Path> files(Scope variables, SearchPath search) {
        Path root = root(variables, search);
        // In a dry run this says so if an earlier task would have written here.
        variables.lookups().file("", root.toString());
        if (!Files.isDirectory(root)) {
            throw new TaskFailure(root + " is no folder on the control machine. Check \"dir\".");
        }
        InputLog.note(root);
        int depth = args.depth().filter(levels -> levels != 0).orElse(Integer.MAX_VALUE);
        try (Stream<Path> found = Files.walk(root, Math.max(0, depth), FileVisitOption.FOLLOW_LINKS)) {
            return found.filter(Files::isRegularFile)
                    .sorted(Comparator.comparing(
                                    (Path file) -> Folders.holding(file).toString())
                            .thenComparing(Folders::nameOf))
                    .filter(this::isWanted)
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw new TaskFailure(
                    "cannot read all of " + root
                            + ". Let your user read it, and remove any link that leads back into it.",
                    e);
        }
    }

    private Path root(Scope variables, SearchPath search) {
        String dir = args.dir().orElseThrow();
        Path first = search.folders().stream().findFirst().orElse(Path.of("").toAbsolutePath());
        boolean inRole = variables.has("role_path");
        return Folders.resolve(inRole && !dir.matches("vars(/.*)?") ? first.resolve("vars") : first, dir)
                .normalize();
    }

    private boolean isWanted(Path file) {
        String name = Folders.nameOf(file);
        if (!args.filesMatching().map(pattern -> holds(name, pattern)).orElse(true)
                || args.ignoreFiles().orElse(List.of()).stream()
                        .flatMap(patterns -> Stream.of(patterns.strip().split("\\s+")))
                        .anyMatch(pattern -> !pattern.isEmpty() && holds(name, pattern + "$"))) {
            return false;
        }
        List<String> endings = args.extensions().orElse(List.of("yaml", "yml", "json"));
        boolean known = endings.contains(Folders.endingOf(file).replace(".", ""));
        if (!known && !args.ignoreUnknownExtensions().orElse(false)) {
            throw new TaskFailure(file + " does not end in " + String.join(" or ", endings)
                    + ". Rename it, or set ignore_unknown_extensions.");
        }
        return known;
    }

    private static boolean holds(String name, String pattern) {
        try {
            return PythonRegex.of(pattern).matcher(name).find();
        } catch (IllegalArgumentException e) {
            throw new InputException(
                    "\"" + pattern + "\" is no regular expression: " + e.getMessage(), "write it as for Python");
        }
    }
}
