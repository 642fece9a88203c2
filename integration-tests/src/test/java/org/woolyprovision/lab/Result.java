package org.woolyprovision.lab;

import java.util.List;

/** How a command ended. */
public record Result(List<String> command, int exitCode, String stdout, String stderr) {

    /** This result, or a test failure that shows all of it. */
    public Result expectExit(int expected) {
        if (exitCode != expected) {
            throw new AssertionError("expected exit code " + expected + " from " + this);
        }
        return this;
    }

    /** The stripped standard output of a command that must have succeeded. */
    public String text() {
        return expectExit(0).stdout.strip();
    }

    /** Both streams. */
    public String output() {
        return stdout + stderr;
    }

    @Override
    public String toString() {
        return "%s%n--- exit code %d%n--- stdout%n%s--- stderr%n%s".formatted(command, exitCode, stdout, stderr);
    }
}
