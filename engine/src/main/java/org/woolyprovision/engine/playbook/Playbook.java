package org.woolyprovision.engine.playbook;

import java.nio.file.Path;
import java.util.List;

/** Every play of a playbook and of those it imports, in order. */
public record Playbook(Path file, List<Play> plays) {}
