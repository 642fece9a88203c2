package org.woolyprovision.engine.lookup;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The path of the first of several files that exists. */
final class FirstFound {
    private final List<String> names = new ArrayList<>();
    // A mapping among the terms replaces all options, for itself and for the terms after it.
    private LookupArguments current;

    private FirstFound(LookupArguments question) {
        this.current = question;
    }

    static List<String> find(LookupArguments question, Optional<String> loopOf, LocalFiles files) {
        FirstFound search = new FirstFound(question);
        search.add(question.terms().isEmpty() ? question.options().get("files") : question.terms());
        String subfolder = loopOf.map(FirstFound::subfolder).orElse("");
        List<Path> candidates = search.names.stream()
                .flatMap(name -> files.candidates(subfolder, name).stream())
                .toList();
        Optional<Path> found = files.first(candidates);
        if (found.isEmpty() && !search.current.flag("skip", false)) {
            throw LocalFiles.missing("any file of first_found", candidates);
        }
        return found.stream().map(path -> path.normalize().toString()).toList();
    }

    private static String subfolder(String action) {
        return action.contains("template") ? "templates" : action.contains("var") ? "vars" : "files";
    }

    private void add(@Nullable Object term) {
        if (term instanceof List<?> list) {
            list.forEach(this::add);
            return;
        }
        Object files = term;
        if (term instanceof Map<?, ?> options) {
            current = new LookupArguments(current.kind(), List.of(), Map.of()).with(options);
            files = options.get("files");
        }
        List<String> own = split(files, "[,;]");
        List<String> paths = split(current.options().get("paths"), "[,:;]");
        if (paths.isEmpty()) {
            names.addAll(own);
        }
        paths.forEach(path ->
                own.forEach(name -> names.add(name.startsWith("/") || path.isEmpty() ? name : path + "/" + name)));
    }

    private List<String> split(@Nullable Object value, String separators) {
        if (value instanceof List<?> list) {
            return list.stream()
                    .flatMap(item -> split(item, separators).stream())
                    .toList();
        }
        return value == null
                ? List.of()
                : Stream.of(current.text("a file or path", value).split(separators, -1))
                        .map(String::strip)
                        .toList();
    }
}
