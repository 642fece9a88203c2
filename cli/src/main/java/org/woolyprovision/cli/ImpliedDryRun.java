package org.woolyprovision.cli;

import picocli.CommandLine.Option;

/** Lets a command that is always a dry run with diffs take the flags that would ask for that. */
abstract class ImpliedDryRun implements Subcommand {
    @Option(
            names = {"-C", "--check"},
            hidden = true)
    boolean check;

    @Option(
            names = {"-D", "--diff"},
            hidden = true)
    boolean diff;
}
