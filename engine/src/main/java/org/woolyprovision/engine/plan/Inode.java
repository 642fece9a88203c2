package org.woolyprovision.engine.plan;

import java.time.Instant;

/**
 * What the file system keeps of a path, beyond what most modules ask.
 *
 * @param device -1 for what exists only in a plan, where {@code number} just tells one path from another
 * @param links how many names it has
 * @param blocks of 512 bytes
 * @param type the bits of {@code st_mode} above the permissions, which tell a device from a pipe or a socket
 * @param deviceType the device that it stands for, if it is one
 */
public record Inode(
        long device,
        long number,
        long links,
        Instant accessed,
        Instant changed,
        long blocks,
        long blockSize,
        int type,
        long deviceType) {
    public static final Inode NONE = new Inode(-1, 0, 0, Instant.EPOCH, Instant.EPOCH, 0, 0, 0, 0);
    private static final long USUAL_BLOCK = 4096;

    public static Inode planned(HostPath path, long links, long size, Instant now) {
        long number = Long.parseLong(Content.of(path.text()).sha256().substring(0, 12), 16);
        long blocks = (size + USUAL_BLOCK - 1) / USUAL_BLOCK * (USUAL_BLOCK / 512);
        return new Inode(-1, number, links, now, now, blocks, USUAL_BLOCK, 0, 0);
    }

    public boolean isPlanned() {
        return device < 0;
    }

    /** Whether the two are one file, under whatever names. */
    public boolean isSameAs(Inode other) {
        return device == other.device && number == other.number;
    }

    public Inode withAnotherLink() {
        return new Inode(device, number, links + 1, accessed, changed, blocks, blockSize, type, deviceType);
    }

    public Inode accessedAt(Instant time) {
        return new Inode(device, number, links, time, changed, blocks, blockSize, type, deviceType);
    }
}
