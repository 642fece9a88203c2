package org.woolyprovision.engine.plan;

import java.time.Instant;
import java.util.Set;

/**
 * What is at a path. For an absent path only {@code kind} means anything.
 *
 * @param linkTarget as written in the link; empty for anything else
 * @param access what the task's user may do with it
 */
public record FileState(
        Kind kind,
        FileMode mode,
        Account owner,
        Account group,
        long size,
        Instant modified,
        String linkTarget,
        Set<Access> access,
        Inode inode) {

    public static final FileState ABSENT = new FileState(
            Kind.ABSENT,
            new FileMode(0),
            new Account("", -1),
            new Account("", -1),
            0,
            Instant.EPOCH,
            "",
            Set.of(),
            Inode.NONE);

    public enum Kind {
        ABSENT,
        FILE,
        DIRECTORY,
        LINK,
        OTHER
    }

    public enum Access {
        READ,
        WRITE,
        EXECUTE
    }

    public boolean exists() {
        return kind != Kind.ABSENT;
    }

    public FileState with(Instant modifiedAt, Inode other) {
        return new FileState(kind, mode, owner, group, size, modifiedAt, linkTarget, access, other);
    }
}
