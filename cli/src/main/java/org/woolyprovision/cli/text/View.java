package org.woolyprovision.cli.text;

import org.woolyprovision.cli.summary.Mode;

/**
 * How much of a run to show.
 *
 * @param verbose also tasks that changed nothing or were skipped
 */
public record View(Mode mode, boolean diffs, boolean verbose) {}
