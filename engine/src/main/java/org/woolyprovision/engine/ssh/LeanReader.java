package org.woolyprovision.engine.ssh;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.SocketTimeoutException;
import java.util.Optional;
import net.schmizz.sshj.transport.Transport;
import net.schmizz.sshj.transport.TransportException;

/**
 * Feeds sshj the packets of a connection, in place of its own thread. That one holds a buffer of 256 KiB, which no
 * setting shrinks, and which would be half of a run's memory with 1,000 hosts. sshj does not publish its decoder, so
 * with a release in which that cannot be found its own thread stays.
 */
record LeanReader(Transport transport, Object decoder, Method received) {

    private static final int BUFFER_BYTES = 8192;

    static Optional<LeanReader> of(Transport transport) {
        try {
            Method getDecoder = transport.getClass().getDeclaredMethod("getDecoder");
            getDecoder.setAccessible(true);
            Object decoder = getDecoder.invoke(transport);
            Method received = decoder.getClass().getDeclaredMethod("received", byte[].class, int.class);
            received.setAccessible(true);
            return Optional.of(new LeanReader(transport, decoder, received));
        } catch (ReflectiveOperationException e) {
            return Optional.empty();
        }
    }

    /** To be called on sshj's thread in place of a read of {@code needed} bytes. Throwing the result ends that thread. */
    IOException takeOver(InputStream input, int needed) {
        Thread own = new Thread(() -> feed(input, needed), "ssh-reader");
        own.setDaemon(true);
        own.start();
        Thread.currentThread().interrupt();
        return new InterruptedIOException("another thread reads on");
    }

    private void feed(InputStream input, int first) {
        byte[] buffer = new byte[BUFFER_BYTES];
        try {
            for (int needed = first; ; ) {
                needed = (int) received.invoke(decoder, buffer, read(input, buffer, Math.min(needed, buffer.length)));
            }
        } catch (InvocationTargetException e) {
            transport.die(e.getCause() instanceof Exception cause ? cause : e);
        } catch (IOException | IllegalAccessException | RuntimeException e) {
            transport.die(e);
        }
    }

    private static int read(InputStream input, byte[] buffer, int most) throws IOException {
        while (true) {
            try {
                int count = input.read(buffer, 0, most);
                if (count < 0) {
                    throw new TransportException("the host closed the connection");
                }
                return count;
            } catch (SocketTimeoutException e) {
                // The socket's time limit is for the greeting. Wire deals with a host that falls silent.
            }
        }
    }
}
