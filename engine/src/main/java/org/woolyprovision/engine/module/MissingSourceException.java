package org.woolyprovision.engine.module;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;

/** A file or template that a task names is not on the control machine. */
public final class MissingSourceException extends InputException {
    MissingSourceException(Diagnostic diagnostic) {
        super(diagnostic);
    }

    MissingSourceException(String name, List<Path> tried) {
        this(Diagnostic.of("cannot find \"" + name + "\" on the control machine")
                .withRemedy("check the name; looked for "
                        + tried.stream().map(Path::toString).collect(Collectors.joining(", "))));
    }
}
