package org.woolyprovision.wooly.archive;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.BoundedInputStream;

/** Reads an archive by what it holds, whatever it is called: a zip, or a tar that is plain, gzipped or bzipped. */
public final class Archives {
    private static final int BLOCK = 512;
    private static final int BUFFER = 1 << 16;
    private static final int MOST_ENTRIES = 100_000;

    /** Gets a file or a link, by its path as the archive writes it. {@code content} is not the visitor's to close. */
    public interface Visitor {
        void visit(String path, Optional<String> linkTarget, InputStream content) throws IOException;
    }

    private Archives() {}

    public static boolean isPlainTar(Path file) throws IOException {
        byte[] start = startOf(file);
        return TarArchiveInputStream.matches(start, start.length);
    }

    public static boolean isZip(Path file) throws IOException {
        byte[] start = startOf(file);
        return ZipArchiveInputStream.matches(start, start.length);
    }

    /** Visits every entry but the folders. Damage may show only at the end, so nothing counts until this returns. */
    public static void read(Path file, int mostGibibytes, Visitor visitor) throws IOException {
        Allowance allowance = new Allowance(mostGibibytes);
        if (isZip(file)) {
            readZip(file, allowance, visitor);
            return;
        }
        try (InputStream raw = new BufferedInputStream(Files.newInputStream(file), BUFFER);
                InputStream plain = decompressed(raw, startOf(file));
                TarArchiveInputStream tar = new TarArchiveInputStream(plain)) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                allowance.take(entry.getRealSize());
                if (!entry.isDirectory()) {
                    boolean isLink = entry.isSymbolicLink() || entry.isLink();
                    visitor.visit(entry.getName(), isLink ? Optional.of(entry.getLinkName()) : Optional.empty(), tar);
                }
            }
            // The compressor's checksum lies past the end of the tar.
            plain.transferTo(OutputStream.nullOutputStream());
        } catch (EOFException e) {
            throw new IOException("it is cut short", e);
        }
    }

    private static InputStream decompressed(InputStream in, byte[] start) throws IOException {
        if (TarArchiveInputStream.matches(start, start.length)) {
            return in;
        }
        if (GzipCompressorInputStream.matches(start, start.length)) {
            return new GZIPInputStream(in, BUFFER);
        }
        if (BZip2CompressorInputStream.matches(start, start.length)) {
            return new BZip2CompressorInputStream(in, true);
        }
        throw new IOException("it is not a tar, tar.gz, tar.bz2 or zip archive");
    }

    // Only the directory at a zip's end says which entries are links, so it cannot be read as a stream.
    private static void readZip(Path file, Allowance allowance, Visitor visitor) throws IOException {
        try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                allowance.take(entry.getSize());
                if (entry.isDirectory()) {
                    continue;
                }
                try (CheckedInputStream content = new CheckedInputStream(
                        BoundedInputStream.builder()
                                .setInputStream(zip.getInputStream(entry))
                                .setMaxCount(entry.getSize())
                                .get(),
                        new CRC32())) {
                    visitor.visit(entry.getName(), Optional.ofNullable(zip.getUnixSymlink(entry)), content);
                    content.transferTo(OutputStream.nullOutputStream());
                    if (content.getChecksum().getValue() != entry.getCrc()) {
                        throw new IOException(entry.getName() + " is damaged");
                    }
                }
            }
        }
    }

    private static byte[] startOf(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(BLOCK);
        }
    }

    /** Goes by the sizes that the entries state, so nothing of one that is too large is unpacked. */
    private static final class Allowance {
        private final int gibibytes;
        private long bytes;
        private int entries;

        Allowance(int gibibytes) {
            this.gibibytes = gibibytes;
            this.bytes = (long) gibibytes << 30;
        }

        void take(long size) throws IOException {
            if (++entries > MOST_ENTRIES) {
                throw new IOException("it has more than " + MOST_ENTRIES + " entries");
            }
            if (size < 0 || size > bytes) {
                throw new IOException("it unpacks to more than " + gibibytes + " GiB");
            }
            bytes -= size;
        }
    }
}
