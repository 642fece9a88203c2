package org.woolyprovision.engine.plan;

/** How a command ended. Output past the engine's cap is cut off, and {@code truncated} says so. */
public record CommandResult(int exitCode, String stdout, String stderr, boolean timedOut, boolean truncated) {

    public static CommandResult of(int exitCode, String stdout, String stderr) {
        return new CommandResult(exitCode, stdout, stderr, false, false);
    }

    public boolean succeeded() {
        return exitCode == 0 && !timedOut;
    }

    /** Why it failed, in the command's own words where it gave any. */
    public String explanation() {
        String said = (stdout.strip() + "\n" + stderr.strip()).strip();
        String ending = timedOut ? "it ran out of time" : "exit code " + exitCode;
        return said.isEmpty() ? ending : ending + "\n" + said;
    }
}
