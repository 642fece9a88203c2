package org.woolyprovision.engine.playbook;

import java.nio.file.Path;
import java.util.List;
import org.woolyprovision.engine.module.ModuleRegistry;

/**
 * Every play of a playbook and of those it imports, in order.
 *
 * @param modules those that it could call, which are also those that a journal may ask for again
 */
public record Playbook(Path file, List<Play> plays, ModuleRegistry modules) {}
