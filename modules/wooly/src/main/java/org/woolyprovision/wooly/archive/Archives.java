package org.woolyprovision.wooly.archive;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** Opens an archive by what it holds, whatever it is called. */
public final class Archives {
    private static final int SIGNATURE_LENGTH = 16;

    private Archives() {}

    /** A zip, or a tar that may be compressed with gzip or bzip2. */
    public static ArchiveInputStream<?> open(Path file) throws IOException {
        byte[] start;
        try (InputStream in = Files.newInputStream(file)) {
            start = in.readNBytes(SIGNATURE_LENGTH);
        }
        InputStream in = new BufferedInputStream(Files.newInputStream(file), 1 << 16);
        if (ZipArchiveInputStream.matches(start, start.length)) {
            return new ZipArchiveInputStream(in);
        }
        if (GzipCompressorInputStream.matches(start, start.length)) {
            return new TarArchiveInputStream(new GZIPInputStream(in));
        }
        if (BZip2CompressorInputStream.matches(start, start.length)) {
            return new TarArchiveInputStream(new BZip2CompressorInputStream(in, true));
        }
        return new TarArchiveInputStream(in);
    }
}
