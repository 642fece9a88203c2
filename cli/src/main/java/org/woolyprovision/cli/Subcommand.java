package org.woolyprovision.cli;

/** One of the program's commands, with its flags filled in. */
interface Subcommand {
    /** Returns the exit code that {@link Invocation#end} gives. Bad input is an {@code InputException}. */
    int perform(Invocation invocation);
}
