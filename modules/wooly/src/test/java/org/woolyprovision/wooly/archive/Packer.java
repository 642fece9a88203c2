package org.woolyprovision.wooly.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** Builds an archive for a test. */
public final class Packer {
    private final List<Item> items = new ArrayList<>();

    private record Item(String path, byte type, byte[] content) {}

    public Packer file(String path, byte[] content) {
        items.add(new Item(path, TarConstants.LF_NORMAL, content));
        return this;
    }

    public Packer link(String path, String target) {
        items.add(new Item(path, TarConstants.LF_SYMLINK, target.getBytes(UTF_8)));
        return this;
    }

    public Packer hardLink(String path, String target) {
        items.add(new Item(path, TarConstants.LF_LINK, target.getBytes(UTF_8)));
        return this;
    }

    /** {@code format} is tar, tar.gz, tar.bz2 or zip. */
    public byte[] as(String format) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        switch (format) {
            case "zip" -> zip(bytes);
            case "tar.gz" -> tar(new GZIPOutputStream(bytes));
            case "tar.bz2" -> tar(new BZip2CompressorOutputStream(bytes));
            default -> tar(bytes);
        }
        return bytes.toByteArray();
    }

    private void tar(OutputStream out) throws IOException {
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(out)) {
            for (Item item : items) {
                TarArchiveEntry entry = new TarArchiveEntry(item.path(), item.type());
                boolean isFile = item.type() == TarConstants.LF_NORMAL;
                entry.setSize(isFile ? item.content().length : 0);
                entry.setLinkName(isFile ? "" : new String(item.content(), UTF_8));
                tar.putArchiveEntry(entry);
                if (isFile) {
                    tar.write(item.content());
                }
                tar.closeArchiveEntry();
            }
        }
    }

    private void zip(OutputStream out) throws IOException {
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(out)) {
            // Uncompressed blocks let a test damage a file without damaging the compression.
            zip.setLevel(0);
            for (Item item : items) {
                ZipArchiveEntry entry = new ZipArchiveEntry(item.path());
                entry.setUnixMode(item.type() == TarConstants.LF_NORMAL ? UnixStat.FILE_FLAG : UnixStat.LINK_FLAG);
                zip.putArchiveEntry(entry);
                zip.write(item.content());
                zip.closeArchiveEntry();
            }
        }
    }
}
