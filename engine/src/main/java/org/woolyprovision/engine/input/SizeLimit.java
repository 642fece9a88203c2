package org.woolyprovision.engine.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.woolyprovision.engine.diagnostic.InputException;

/** How much is read into memory on the control machine. A file that is only sent to a host streams, and has no limit. */
public enum SizeLimit {
    /** A playbook, an inventory, a template or a settings file. */
    PARSED(16, "check that it is the right file, or split it"),
    /** What is decrypted, looked up or run as a script. */
    HELD(64, "check that it is the right file; one that is not encrypted can go to a host with \"copy\" at any size");

    private final int mebibytes;
    private final String remedy;

    SizeLimit(int mebibytes, String remedy) {
        this.mebibytes = mebibytes;
        this.remedy = remedy;
    }

    public int bytes() {
        return mebibytes << 20;
    }

    /** {@code name} stands for the file in the error. */
    public byte[] read(Path file, String name) throws IOException {
        require(Files.size(file), name);
        try (InputStream in = Files.newInputStream(file)) {
            return read(in, name);
        }
    }

    /** For a pipe or a device too, which has no size and may have no end. */
    public byte[] read(InputStream in, String name) throws IOException {
        byte[] bytes = in.readNBytes(bytes());
        require(bytes.length == bytes() && in.read() >= 0 ? Long.MAX_VALUE : bytes.length, name);
        return bytes;
    }

    private void require(long size, String name) {
        if (size > bytes()) {
            throw new InputException(name + " is larger than " + mebibytes + " MiB, the most that is read", remedy);
        }
    }
}
