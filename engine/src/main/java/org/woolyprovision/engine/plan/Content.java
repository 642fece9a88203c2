package org.woolyprovision.engine.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.text.LosslessUtf8;
import org.woolyprovision.engine.text.Sha256;

/** The bytes of a file, in memory or still on the control machine's disk. Equal when the bytes are. */
public final class Content {
    private static final Map<String, String> FILE_CHECKSUMS = new ConcurrentHashMap<>();

    private final Source source;
    private final long size;
    private final String sha256;

    private interface Source {
        InputStream open() throws IOException;
    }

    private Content(Source source, long size, String sha256) {
        this.source = source;
        this.size = size;
        this.sha256 = sha256;
    }

    public static Content of(String text) {
        return of(LosslessUtf8.encode(text));
    }

    public static Content of(byte[] bytes) {
        byte[] copy = bytes.clone();
        Source source = () -> new ByteArrayInputStream(copy);
        return new Content(
                source, copy.length, HexFormat.of().formatHex(Sha256.newDigest().digest(copy)));
    }

    /** A file of any size on the control machine. It is hashed once, however many hosts get it. */
    public static Content of(Path file) {
        try {
            Source source = () -> Files.newInputStream(file);
            long size = Files.size(file);
            String version = file.toUri() + " " + size + " " + Files.getLastModifiedTime(file);
            return new Content(source, size, FILE_CHECKSUMS.computeIfAbsent(version, key -> checksum(source)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The SHA-256 that a file has now, even if its size and time are as they were. */
    public static String checksumOf(Path file) {
        return checksum(() -> Files.newInputStream(file));
    }

    public InputStream open() throws IOException {
        return source.open();
    }

    public byte[] bytes() {
        try (InputStream in = open()) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Read as UTF-8, for showing or parsing. An editor must work on {@link #bytes}, to keep other encodings whole. */
    public String text() {
        return new String(bytes(), UTF_8);
    }

    public long size() {
        return size;
    }

    public String sha256() {
        return sha256;
    }

    private static String checksum(Source source) {
        try (DigestInputStream in = new DigestInputStream(source.open(), Sha256.newDigest())) {
            in.transferTo(OutputStream.nullOutputStream());
            return HexFormat.of().formatHex(in.getMessageDigest().digest());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Content content && sha256.equals(content.sha256);
    }

    @Override
    public int hashCode() {
        return sha256.hashCode();
    }

    @Override
    public String toString() {
        return size + " bytes";
    }
}
