package org.woolyprovision.engine.module;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;

/** A file or template that a task names is not on the control machine. */
public final class MissingSourceException extends InputException {
    private final List<Path> tried;

    MissingSourceException(Diagnostic diagnostic, List<Path> tried) {
        super(diagnostic);
        this.tried = List.copyOf(tried);
    }

    static MissingSourceException of(String name, List<Path> candidates) {
        List<Path> onDisk = candidates.stream()
                .filter(path -> path.getFileSystem().equals(FileSystems.getDefault()))
                .toList();
        String places = onDisk.stream().map(Path::toString).collect(Collectors.joining(", "));
        return new MissingSourceException(
                Diagnostic.of("cannot find \"" + name + "\" on the control machine")
                        .withRemedy("check the name; looked for " + places),
                onDisk);
    }

    /** Where on the disk it would have been found. */
    public List<Path> tried() {
        return tried;
    }
}
