package org.woolyprovision.engine.host.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.transport.ShellChannel;

/** Sends bytes to a shell and collects them up to the end of a reply, within a time limit. */
final class Wire {
    private static final int LONGEST_REPLY = 80 << 20;
    /** Fits any pipe, so it can be written before anything is read. */
    private static final int SMALL_PAYLOAD = 4096;

    private static final ThreadFactory DAEMONS = work -> {
        Thread thread = new Thread(work, "host-shell");
        thread.setDaemon(true);
        return thread;
    };
    private static final ExecutorService SENDERS = Executors.newCachedThreadPool(DAEMONS);
    private static final ScheduledThreadPoolExecutor WATCHDOG = new ScheduledThreadPoolExecutor(1, DAEMONS);

    static {
        WATCHDOG.setRemoveOnCancelPolicy(true);
    }

    private final ShellChannel channel;
    private volatile @Nullable String abandoned;

    Wire(ShellChannel channel) {
        this.channel = channel;
    }

    /** After an {@code IOException} the wire is closed, and the message says why. */
    Reply exchange(String text, Optional<Content> payload, String token, Duration patience) throws IOException {
        Future<?> alarm = WATCHDOG.schedule(
                () -> SENDERS.execute(() -> abandon("it gave no answer for " + patience.toSeconds() + " seconds")),
                patience.isZero() ? Long.MAX_VALUE : patience.toMillis(),
                TimeUnit.MILLISECONDS);
        try {
            channel.input().write(text.getBytes(UTF_8));
            if (payload.isEmpty() || payload.get().size() <= SMALL_PAYLOAD) {
                send(payload);
                return receive(token);
            }
            // A command may print before it has read all its input.
            Future<?> sending = SENDERS.submit(() -> send(payload));
            Reply reply = receive(token);
            sending.get();
            return reply;
        } catch (IOException | ExecutionException e) {
            throw new IOException(abandon(describe(e)), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(abandon("the run was interrupted"), e);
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
        String opening = "\n" + token + " ";
        int trailer = opening.length() + "000\n".length();
        byte[] buffer = new byte[4096];
        int length = 0;
        while (true) {
            if (length == buffer.length) {
                if (length == LONGEST_REPLY) {
                    throw new IOException("its shell sent more than " + (LONGEST_REPLY >> 20) + " MiB in one answer");
                }
                buffer = Arrays.copyOf(buffer, Math.min(LONGEST_REPLY, 2 * length));
            }
            int count = channel.output().read(buffer, length, buffer.length - length);
            if (count < 0) {
                throw new EOFException("its shell ended");
            }
            length += count;
            if (length >= trailer && buffer[length - 1] == '\n') {
                String end = new String(buffer, length - trailer, trailer - 1, StandardCharsets.ISO_8859_1);
                if (end.startsWith(opening) && end.substring(opening.length()).matches("\\d{3}")) {
                    int status = Integer.parseInt(end.substring(opening.length()));
                    return new Reply(status, Arrays.copyOf(buffer, length - trailer));
                }
            }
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
