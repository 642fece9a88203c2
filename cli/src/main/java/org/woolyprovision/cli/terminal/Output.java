package org.woolyprovision.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Standard output or error, always in UTF-8. A failed write never throws, so it cannot stop a run half way. */
public final class Output {
    private final OutputStream stream;
    private final boolean colour;
    private @Nullable IOException failure;
    private boolean asking;
    private boolean hasPassingLine;

    public Output(OutputStream stream, boolean colour) {
        this.stream = stream;
        this.colour = colour;
    }

    public void print(Line line) {
        print(List.of(line));
    }

    public void print(List<Line> lines) {
        StringBuilder text = new StringBuilder();
        lines.forEach(line -> text.append(line.render(colour)).append('\n'));
        write(text.toString());
    }

    /** Writes text that is known to be safe, as it is. */
    public void write(String text) {
        write(text.getBytes(UTF_8));
    }

    /** Writes the content of a file that the user asked to see. */
    public synchronized void write(byte[] bytes) {
        if (failure != null || bytes.length == 0) {
            return;
        }
        try {
            stream.write(bytes);
            stream.flush();
        } catch (IOException e) {
            failure = e;
        }
    }

    /** Until it is answered, no passing line is drawn over the question. */
    synchronized void ask(String question) {
        asking = true;
        write((hasPassingLine ? "\r\033[K" : "") + question);
    }

    synchronized void answered() {
        asking = false;
        write("\n");
    }

    /** Draws or erases a line that is no part of the record. Says whether it could. */
    public synchronized boolean writePassing(String text, boolean leavesALine) {
        if (!asking) {
            write(text);
            hasPassingLine = leavesALine;
        }
        return !asking;
    }

    /** Why output was lost, unless its reader simply left, as {@code head} does. */
    public synchronized Optional<String> loss() {
        return Optional.ofNullable(failure)
                .map(cause -> String.valueOf(cause.getMessage()))
                .filter(reason -> !reason.equals(brokenPipe()));
    }

    /** The system's words for it depend on the locale, and Java gives no error number, so this provokes one. */
    private static String brokenPipe() {
        try {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(1));
            }
            return "";
        } catch (IOException e) {
            return String.valueOf(e.getMessage());
        }
    }
}
