package org.woolyprovision.engine.local;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** The account that runs the program. */
public final class LocalUser {
    private static final int ID = findId();

    private LocalUser() {}

    public static int id() {
        return ID;
    }

    public static boolean isRoot() {
        return ID == 0;
    }

    public static String name() {
        return System.getProperty("user.name");
    }

    /** Of a symbolic link, this asks about the link. */
    static boolean owns(Path path) throws IOException {
        return (int) Files.getAttribute(path, "unix:uid", LinkOption.NOFOLLOW_LINKS) == ID;
    }

    /** Java 17's UnixSystem answers 0 for an account that has no name, as in many containers. */
    private static int findId() {
        try {
            Path self = Path.of("/proc/self");
            return (int) Files.getAttribute(
                    Files.exists(self) ? self : Path.of(System.getProperty("user.home")), "unix:uid");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
