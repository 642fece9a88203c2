package org.woolyprovision.engine.module;

import java.nio.file.Path;

/** An argument that names a template on the control machine, filled in with the task's variables. Where the module also has Jinja's options as arguments, such as {@code trim_blocks}, they apply. */
public record RenderedTemplate(Path path, String text) {}
