package org.woolyprovision.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntSupplier;

/**
 * The program's standard streams.
 *
 * @param columns the width of the terminal on {@code err}; empty where that is no terminal that can redraw a line
 */
public record Console(Output out, Output err, InputStream in, boolean inputIsTerminal, Optional<IntSupplier> columns) {
    public static Console system() {
        String term = System.getenv("TERM");
        boolean capable = term != null && !term.isEmpty() && !term.equals("dumb");
        boolean colour = capable
                && Objects.requireNonNullElse(System.getenv("NO_COLOR"), "").isEmpty();
        Optional<TerminalDevice> errors = TerminalDevice.behind(2).filter(device -> capable);
        return new Console(
                new Output(
                        new FileOutputStream(FileDescriptor.out),
                        colour && TerminalDevice.behind(1).isPresent()),
                new Output(new FileOutputStream(FileDescriptor.err), colour && errors.isPresent()),
                System.in,
                TerminalDevice.behind(0).isPresent(),
                errors.map(device -> device::columns));
    }

    /** Reads one line of standard input, unseen if it is typed. Empty at the end of input. */
    public Optional<String> askSecret(String prompt) throws IOException {
        Optional<TerminalDevice> keyboard = inputIsTerminal ? TerminalDevice.behind(0) : Optional.empty();
        if (keyboard.isEmpty()) {
            return readLine();
        }
        Runnable restore = keyboard.get().hideTyping();
        Thread onInterrupt = new Thread(restore);
        Runtime.getRuntime().addShutdownHook(onInterrupt);
        try {
            err.write(prompt);
            return readLine();
        } finally {
            restore.run();
            Runtime.getRuntime().removeShutdownHook(onInterrupt);
            err.write("\n");
        }
    }

    private Optional<String> readLine() throws IOException {
        return Optional.ofNullable(new BufferedReader(new InputStreamReader(in, UTF_8)).readLine());
    }
}
