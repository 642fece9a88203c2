package org.woolyprovision.engine.module;

/** An argument that may name a {@link SourceFile}, for a module whose other arguments decide whether it does. */
public record SourceName(String written, SearchPath searchPath) {
    /** Throws {@link MissingSourceException} if there is no such file or folder. */
    public SourceFile find() {
        return searchPath.file(written);
    }
}
