package org.woolyprovision.engine.module;

import java.nio.file.Path;

/**
 * An argument that names a file or folder on the control machine, which exists. A relative name is looked for in the
 * role's {@code files}, then beside the task file and the playbook.
 *
 * @param written the name as the user gave it
 */
public record SourceFile(Path path, String written) {}
