package org.woolyprovision.slurm.host;

import java.util.regex.Pattern;

/** The types of file system, as {@code stat} names them. */
public final class FileSystems {
    /** The list is of the local ones, since new network file systems appear more often. */
    private static final Pattern LOCAL = Pattern.compile(
            "ext.*|xfs|btrfs|zfs|bcachefs|f2fs|jfs|reiserfs|overlay.*|aufs|squashfs|erofs|tmpfs|ramfs|rootfs|none");

    private FileSystems() {}

    public static boolean isLocal(String type) {
        return LOCAL.matcher(type).matches();
    }
}
