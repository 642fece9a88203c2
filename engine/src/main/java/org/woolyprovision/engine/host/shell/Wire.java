package org.woolyprovision.engine.host.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.transport.Background;
import org.woolyprovision.engine.transport.ShellChannel;

/** Sends bytes to a shell and collects them up to the end of a reply, within a time limit. */
final class Wire {
    /** Fits any pipe, so it can be written before anything is read. */
    private static final int SMALL_PAYLOAD = 4096;

    private final ShellChannel channel;
    private volatile @Nullable String abandoned;

    Wire(ShellChannel channel) {
        this.channel = channel;
    }

    /** After an {@code IOException} the wire is closed, and the message says why. */
    Reply exchange(String text, Optional<Content> payload, String token, Duration patience) throws IOException {
        Future<?> alarm =
                Background.after(patience, () -> abandon("it gave no answer for " + patience.toSeconds() + " seconds"));
        try {
            // It would be taken for the start of the reply, which may be a file's content.
            if (channel.output().available() > 0) {
                throw new IOException(
                        "its shell printed something unasked; look for a start-up file that leaves a job running");
            }
            channel.input().write(text.getBytes(UTF_8));
            if (payload.isEmpty() || payload.get().size() <= SMALL_PAYLOAD) {
                send(payload);
                return receive(token);
            }
            // A command may print before it has read all its input.
            Future<?> sending = CompletableFuture.runAsync(() -> send(payload), Background::run);
            Reply reply = receive(token);
            sending.get();
            return reply;
        } catch (IOException | ExecutionException e) {
            throw new IOException(abandon(describe(e)), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(abandon("the run was interrupted"), e);
        } catch (OutOfMemoryError e) {
            // The rest of this reply would be taken for the next one.
            throw new IOException(abandon("there was too little memory for its answer"), e);
        } finally {
            alarm.cancel(false);
        }
    }

    private void send(Optional<Content> payload) {
        try {
            if (payload.isPresent()) {
                copy(payload.get());
            }
            channel.input().flush();
        } catch (IOException e) {
            abandon(describe(e));
        }
    }

    private void copy(Content content) throws IOException {
        byte[] buffer = new byte[(int) Math.min(content.size(), 1 << 16)];
        try (InputStream in = content.open()) {
            for (long left = content.size(); left > 0; ) {
                int count = in.read(buffer, 0, (int) Math.min(left, buffer.length));
                if (count < 0) {
                    throw new EOFException("a file on the control machine shrank while it was being sent");
                }
                channel.input().write(buffer, 0, count);
                left -= count;
            }
        }
    }

    private Reply receive(String token) throws IOException {
        try (ReplyBuffer buffer = new ReplyBuffer(token)) {
            return buffer.read(channel.output());
        }
    }

    private String describe(Exception problem) {
        String said = channel.errors().strip();
        String cause = Objects.requireNonNullElse(problem.getMessage(), "its shell ended");
        return said.isEmpty() ? cause : cause + " (" + said + ")";
    }

    /** Returns the first reason that was given: closing the channel causes others. */
    private String abandon(String reason) {
        String first = Objects.requireNonNullElse(abandoned, reason);
        abandoned = first;
        channel.close();
        return first;
    }
}
