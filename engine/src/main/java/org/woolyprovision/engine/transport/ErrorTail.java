package org.woolyprovision.engine.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** The last few kilobytes of a shell's standard error. A transport fills it from a thread of its own. */
public final class ErrorTail {
    private static final int KEPT_BYTES = 8192;

    private byte[] kept = new byte[0];
    private boolean ended;

    public synchronized void append(byte[] bytes, int offset, int length) {
        int added = Math.min(length, KEPT_BYTES);
        int retained = Math.min(kept.length, KEPT_BYTES - added);
        byte[] joined = Arrays.copyOfRange(kept, kept.length - retained, kept.length + added);
        System.arraycopy(bytes, offset + length - added, joined, retained, added);
        kept = joined;
        notifyAll();
    }

    /** Takes all that comes from a stream, and then ends. */
    public void drain(InputStream stream) {
        byte[] buffer = new byte[KEPT_BYTES];
        try (stream) {
            for (int count = stream.read(buffer); count >= 0; count = stream.read(buffer)) {
                append(buffer, 0, count);
            }
        } catch (IOException e) {
            byte[] message = String.valueOf(e.getMessage()).getBytes(UTF_8);
            append(message, 0, message.length);
        } finally {
            end();
        }
    }

    /** Says that nothing more will come. */
    public synchronized void end() {
        ended = true;
        notifyAll();
    }

    public synchronized String text() {
        return new String(kept, UTF_8);
    }

    /** The end of the text on one line, to follow a statement; empty if nothing was printed. */
    public String quoted() {
        return SudoRefusal.quoting(text());
    }

    synchronized void clear() {
        kept = new byte[0];
    }

    /** Waits until a mark has been printed so many times; false if the stream ends first. */
    synchronized boolean awaitMark(String mark, int times) throws InterruptedException {
        while (text().split(Pattern.quote(mark), -1).length <= times) {
            if (ended) {
                return false;
            }
            wait();
        }
        return true;
    }

    public synchronized void awaitEnd(Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        try {
            for (long left = limit.toNanos(); !ended && left > 0; left = deadline - System.nanoTime()) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
