package org.woolyprovision.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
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
            err.ask(prompt);
            return readLine();
        } finally {
            restore.run();
            Runtime.getRuntime().removeShutdownHook(onInterrupt);
            err.answered();
        }
    }

    /** Reads one line of standard input. Empty at the end of input. */
    public Optional<String> ask(String prompt) throws IOException {
        err.write(prompt);
        Optional<String> answer = readLine();
        if (!inputIsTerminal || answer.isEmpty()) {
            err.write("\n");
        }
        return answer;
    }

    /** Takes no more than its line, since the next one may answer another question. */
    private Optional<String> readLine() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        int next = in.read();
        if (next < 0) {
            return Optional.empty();
        }
        while (next >= 0 && next != '\n') {
            line.write(next);
            next = in.read();
        }
        return Optional.of(line.toString(UTF_8).replaceFirst("\r$", ""));
    }
}
