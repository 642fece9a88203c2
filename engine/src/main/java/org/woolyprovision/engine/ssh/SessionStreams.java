package org.woolyprovision.engine.ssh;

import java.io.IOException;
import java.io.InterruptedIOException;
import net.schmizz.sshj.common.Buffer;
import net.schmizz.sshj.common.Message;
import net.schmizz.sshj.common.SSHException;
import net.schmizz.sshj.common.SSHPacket;
import net.schmizz.sshj.connection.Connection;
import net.schmizz.sshj.connection.ConnectionException;
import net.schmizz.sshj.connection.channel.direct.SessionChannel;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.transport.ErrorTail;

/**
 * An SSH session that suits a long-lived shell. Standard error is drained as it arrives, with no thread of its own.
 * Writing waits for as long as the shell is busy, and stops as soon as the session ends; sshj's own stream gives up
 * after 30 s, and until then blocks the thread that would report the end.
 */
class SessionStreams extends SessionChannel {
    private final ErrorTail errors;
    private final Object room = new Object();
    private final Object sending = new Object();
    private volatile boolean abandoned;
    private volatile boolean inputEnded;
    private volatile @Nullable SSHException failure;

    SessionStreams(Connection connection, ErrorTail errors) {
        super(connection);
        this.errors = errors;
    }

    /** Sends bytes to the shell's standard input. For one thread at a time. */
    void send(byte[] bytes, int offset, int length) throws IOException {
        for (int sent = 0; sent < length; ) {
            int count = (int) Math.min(Math.min(length - sent, rwin.getMaxPacketSize()), awaitRoom());
            synchronized (sending) {
                if (inputEnded) {
                    throw failure == null ? new IOException("the shell has ended") : failure;
                }
                rwin.consume(count);
                trans.write(newBuffer(Message.CHANNEL_DATA).putBytes(bytes, offset + sent, count));
            }
            sent += count;
        }
    }

    private long awaitRoom() throws InterruptedIOException {
        synchronized (room) {
            try {
                while (rwin.getSize() == 0 && !inputEnded) {
                    room.wait();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while writing to the shell");
            }
            return rwin.getSize();
        }
    }

    /** Tells the shell that its input is over. */
    void endInput() throws IOException {
        stopWriting();
        synchronized (sending) {
            getOutputStream().close();
        }
    }

    /** Wakes readers and writers; what the shell still prints is dropped. */
    void abandon() throws IOException {
        abandoned = true;
        stopWriting();
        errors.end();
        getInputStream().close();
    }

    private void stopWriting() {
        inputEnded = true;
        wakeWriter();
    }

    private void wakeWriter() {
        synchronized (room) {
            room.notifyAll();
        }
    }

    @Override
    public void handle(Message message, SSHPacket packet) throws SSHException {
        try {
            super.handle(message, packet);
        } catch (ConnectionException e) {
            // Data for a stream that we closed is no reason to drop the whole connection, as sshj would.
            if (!abandoned || message != Message.CHANNEL_DATA) {
                throw e;
            }
        }
        if (message == Message.CHANNEL_WINDOW_ADJUST) {
            wakeWriter();
        }
    }

    @Override
    protected void gotExtendedData(SSHPacket packet) throws SSHException {
        try {
            packet.readUInt32();
            byte[] bytes = packet.readBytes();
            errors.append(bytes, 0, bytes.length);
            if (isOpen()) {
                trans.write(newBuffer(Message.CHANNEL_WINDOW_ADJUST).putUInt32(bytes.length));
            }
        } catch (Buffer.BufferException e) {
            throw new ConnectionException(e);
        }
    }

    @Override
    protected void eofInputStreams() {
        errors.end();
        super.eofInputStreams();
    }

    @Override
    protected void closeAllStreams() {
        stopWriting();
        errors.end();
        // A server drops a client that sends data after it has confirmed the close.
        synchronized (sending) {
            super.closeAllStreams();
        }
    }

    /** sshj may call this before the constructor has run. */
    @Override
    public void notifyError(SSHException error) {
        failure = error;
        if (errors != null) {
            stopWriting();
            errors.end();
        }
        super.notifyError(error);
    }
}
