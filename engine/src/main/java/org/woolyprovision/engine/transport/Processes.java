package org.woolyprovision.engine.transport;

import java.util.List;

/** Prepares the processes of the control machine that carry a connection. */
public final class Processes {
    private Processes() {}

    /** A terminal sends Ctrl-C to the whole process group, and the step in hand is to be finished. */
    public static ProcessBuilder deafToCtrlC(String... words) {
        ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", "trap '' INT; exec \"$@\"", "sh");
        builder.command().addAll(List.of(words));
        return builder;
    }

    /** Java cannot wake a thread that is blocked on a pipe, but can end a {@code cat} at the pipe's other end. */
    public static ProcessBuilder cat() {
        return deafToCtrlC("cat").redirectError(ProcessBuilder.Redirect.DISCARD);
    }
}
