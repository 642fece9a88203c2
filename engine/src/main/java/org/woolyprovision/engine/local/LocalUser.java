package org.woolyprovision.engine.local;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;

/** The account that runs the program, and its machine. */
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

    public static String home() {
        return home(System.getenv());
    }

    /** Java's own idea of the home folder comes from the password file, and ignores {@code $HOME}. */
    public static String home(Map<String, String> environment) {
        String home = environment.getOrDefault("HOME", "");
        return home.isEmpty() ? System.getProperty("user.home") : home;
    }

    /** The folder that a variable such as {@code XDG_STATE_HOME} names, or else {@code usual} in the home folder. */
    public static Path folder(String variable, String usual) {
        String set = System.getenv().getOrDefault(variable, "");
        return set.startsWith("/") ? Path.of(set) : Path.of(home(), usual);
    }

    /** The name of this machine. Java's own way waits for a name server, so it comes last. */
    public static String hostName() {
        Path name = Path.of("/proc/sys/kernel/hostname");
        try {
            return Files.exists(name)
                    ? Files.readString(name).strip()
                    : InetAddress.getLocalHost().getHostName();
        } catch (IOException e) {
            return System.getenv().getOrDefault("HOSTNAME", "unknown");
        }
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
