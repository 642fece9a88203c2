package org.woolyprovision.engine.module;

import java.nio.file.Path;

/** An argument that names a template on the control machine, filled in with the task's variables. */
public record RenderedTemplate(Path path, String text) {}
