package org.woolyprovision.cli.json;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Json;

/** The one document that a command prints: the fields that all have, then the command's own. */
public final class Document {
    /** Rises when a field goes or changes its meaning, and not when one is added. */
    private static final int FORMAT_VERSION = 1;

    private Document() {}

    /** The text is all ASCII, so nothing in it can act on a terminal. */
    public static String write(
            Optional<String> command,
            Ending ending,
            List<Diagnostic> errors,
            List<String> warnings,
            Map<String, ?> own) {
        Fields document = new Fields()
                .with("format_version", FORMAT_VERSION)
                .with("command", command)
                .with("outcome", Fields.word(ending))
                .with("exit_code", ending.exitCode())
                .with("errors", errors(errors))
                .with("warnings", warnings);
        own.forEach((name, value) -> document.with(name, value));
        return Json.writeIndented(document.toMap()) + "\n";
    }

    static List<?> errors(List<Diagnostic> diagnostics) {
        return diagnostics.stream()
                .distinct()
                .map(diagnostic -> new Fields()
                        .with("summary", diagnostic.summary())
                        .with("source", diagnostic.source().map(Document::source))
                        .with("remedy", diagnostic.remedy())
                        .toMap())
                .toList();
    }

    static Map<String, @Nullable Object> source(SourceRange range) {
        return new Fields()
                .with("file", range.file())
                .with("line", range.line())
                .with("column", range.column())
                .toMap();
    }
}
