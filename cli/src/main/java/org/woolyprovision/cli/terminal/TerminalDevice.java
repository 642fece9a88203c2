package org.woolyprovision.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A terminal, asked and set through {@code stty}, since Java 17 can do neither. */
record TerminalDevice(Path path) {
    private static final int USUAL_COLUMNS = 80;

    /** The terminal that a file descriptor of this process leads to, if it leads to one. */
    @SuppressWarnings("SystemConsoleNull")
    static Optional<TerminalDevice> behind(int descriptor) {
        try {
            Path target = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor));
            return target.toString().matches("/dev/(pts/.+|tty.*|console)")
                    ? Optional.of(new TerminalDevice(target))
                    : Optional.empty();
        } catch (IOException e) {
            // Without /proc, Java can only say whether input and output are both terminals.
            return System.console() == null ? Optional.empty() : Optional.of(new TerminalDevice(Path.of("/dev/tty")));
        }
    }

    int columns() {
        return stty("size")
                .filter(size -> size.matches("[0-9]+ [1-9][0-9]{0,4}"))
                .map(size -> Integer.parseInt(size.split(" ")[1]))
                .orElse(USUAL_COLUMNS);
    }

    /** Turns the echo off, and returns what turns it on again. */
    Runnable hideTyping() throws IOException {
        if (stty("-echo").isEmpty()) {
            throw new IOException("stty could not turn off the terminal's echo");
        }
        return () -> stty("echo");
    }

    private Optional<String> stty(String argument) {
        try {
            Process process = new ProcessBuilder("stty", argument)
                    .redirectInput(path.toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try (InputStream answer = process.getInputStream()) {
                String text = new String(answer.readAllBytes(), UTF_8).strip();
                return process.waitFor() == 0 ? Optional.of(text) : Optional.empty();
            }
        } catch (IOException e) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }
}
