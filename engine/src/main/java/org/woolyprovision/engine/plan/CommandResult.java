package org.woolyprovision.engine.plan;

/** How a command ended. Output past the engine's cap is cut off, and {@code truncated} says so. */
public record CommandResult(int exitCode, String stdout, String stderr, boolean timedOut, boolean truncated) {

    private static final int LONGEST_EXPLANATION = 64 << 10;

    public static CommandResult of(int exitCode, String stdout, String stderr) {
        return new CommandResult(exitCode, stdout, stderr, false, false);
    }

    public boolean succeeded() {
        return exitCode == 0 && !timedOut;
    }

    /** Why it failed, in the command's own words where it gave any. */
    public String explanation() {
        String said = (shortened(stdout) + "\n" + shortened(stderr)).strip();
        String ending = timedOut ? "it ran out of time" : "exit code " + exitCode;
        return said.isEmpty() ? ending : ending + "\n" + said;
    }

    /** Only whole lines stay, since a part of a secret would not be masked. */
    private static String shortened(String output) {
        String text = output.strip();
        if (text.length() <= LONGEST_EXPLANATION) {
            return text;
        }
        int cut = text.indexOf('\n', text.length() - LONGEST_EXPLANATION);
        return "[earlier output is left out]" + (cut < 0 ? "" : text.substring(cut));
    }
}
