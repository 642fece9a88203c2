package org.woolyprovision.engine.host.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Collects one reply. Until it has ended, all but the last of a long one waits in a private file that has no name, so
 * that hosts which never stop talking cannot fill the heap that the others need.
 */
final class ReplyBuffer implements AutoCloseable {
    private static final int LONGEST = 80 << 20;
    private static final int MOST_IN_MEMORY = 1 << 20;

    private final String opening;
    private final int trailer;
    private byte[] buffer = new byte[4096];
    private int length;
    private int spooled;
    private @Nullable FileChannel spool;

    /** The reply ends with a line of {@code token} and a status. */
    ReplyBuffer(String token) {
        this.opening = "\n" + token + " ";
        this.trailer = opening.length() + "000\n".length();
    }

    Reply read(InputStream in) throws IOException {
        while (true) {
            if (length == buffer.length) {
                makeRoom();
            }
            int count = in.read(buffer, length, buffer.length - length);
            if (count < 0) {
                throw new EOFException("its shell ended");
            }
            length += count;
            if (length >= trailer && buffer[length - 1] == '\n') {
                String end = new String(buffer, length - trailer, trailer - 1, ISO_8859_1);
                if (end.startsWith(opening) && end.substring(opening.length()).matches("\\d{3}")) {
                    return new Reply(Integer.parseInt(end.substring(opening.length())), output());
                }
            }
        }
    }

    private void makeRoom() throws IOException {
        if (length < MOST_IN_MEMORY) {
            buffer = Arrays.copyOf(buffer, 2 * length);
            return;
        }
        if (spooled + length >= LONGEST) {
            throw new IOException("its shell sent more than " + (LONGEST >> 20) + " MiB in one answer");
        }
        // The trailer may have begun.
        ByteBuffer settled = ByteBuffer.wrap(buffer, 0, length - trailer);
        try {
            if (spool == null) {
                spool = FileChannel.open(
                        Files.createTempFile("wooly-provision-reply", ""), READ, WRITE, DELETE_ON_CLOSE);
            }
            while (settled.hasRemaining()) {
                spooled += spool.write(settled);
            }
        } catch (IOException e) {
            throw new IOException("its answer cannot be kept in the control machine's temporary folder: " + e, e);
        }
        System.arraycopy(buffer, length - trailer, buffer, 0, trailer);
        length = trailer;
    }

    private byte[] output() throws IOException {
        byte[] output = new byte[spooled + length - trailer];
        // In parts, since Java keeps a native buffer of the size of each thread's longest read.
        for (int done = 0; spool != null && done < spooled; ) {
            done += spool.read(ByteBuffer.wrap(output, done, Math.min(MOST_IN_MEMORY, spooled - done)), done);
        }
        System.arraycopy(buffer, 0, output, spooled, length - trailer);
        return output;
    }

    @Override
    public void close() throws IOException {
        if (spool != null) {
            spool.close();
        }
    }
}
