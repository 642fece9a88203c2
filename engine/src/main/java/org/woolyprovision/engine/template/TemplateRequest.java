package org.woolyprovision.engine.template;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Syntax;

/**
 * A template file to render.
 *
 * @param name the file as the task names it
 * @param folders the task's search path, in which included templates are looked for
 * @param destination where the result goes, if it goes into a file
 */
public record TemplateRequest(
        Path file,
        String name,
        List<Path> folders,
        Syntax syntax,
        @Nullable String destination) {

    /** Where included templates are looked for, in order. */
    List<Path> includeFolders() {
        return Stream.concat(
                        folders.stream(),
                        Stream.ofNullable(file.toAbsolutePath().getParent()))
                .flatMap(folder -> Stream.of(folder.resolve("templates"), folder))
                .distinct()
                .toList();
    }
}
