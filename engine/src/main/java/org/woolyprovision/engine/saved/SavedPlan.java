package org.woolyprovision.engine.saved;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * All that is needed to repeat a dry run and to compare the two.
 *
 * @param program the version of the program that made it
 * @param folder where the command was given
 * @param flags the values of each flag, with absolute paths
 * @param extraVariables the values of {@code -e}, which may be secret
 */
public record SavedPlan(
        String program,
        Path folder,
        Map<String, List<String>> flags,
        List<String> extraVariables,
        Inputs inputs,
        Findings findings) {}
