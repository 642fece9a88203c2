package org.woolyprovision.engine.input;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.woolyprovision.engine.ambient.Ambient;
import org.woolyprovision.engine.plan.Content;

/** The files that were read or named while it was open, each with a digest from just before its first use. */
public final class InputLog {
    public static final String MISSING = "missing";
    public static final String UNREADABLE = "unreadable";

    /** The digest of a pipe or a device, which cannot be read twice. */
    public static final String STREAM = "stream";

    /** A container image may have tens of gigabytes. Where a change sends it, the change's digest has its content. */
    private static final long LARGEST_HASHED = 64L << 20;

    private static final Ambient<InputLog> OPEN = new Ambient<>();

    private final Map<Path, String> digests = new ConcurrentHashMap<>();

    /** Logs what {@code work} notes, on this thread and on those that it starts. */
    public <T> T during(Supplier<T> work) {
        return OPEN.during(this, work);
    }

    public static boolean isOpen() {
        return OPEN.get() != null;
    }

    /** A folder counts with all that it holds. */
    public static void note(Path path) {
        InputLog log = OPEN.get();
        if (log != null) {
            log.add(path.toAbsolutePath());
        }
    }

    /** By absolute path. */
    public Map<Path, String> digests() {
        return Map.copyOf(digests);
    }

    private void add(Path path) {
        if (digests.containsKey(path)) {
            return;
        }
        digests.computeIfAbsent(path, InputLog::digest);
        if (Files.isDirectory(path)) {
            try (Stream<Path> below = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
                below.forEach(inner -> digests.computeIfAbsent(inner, InputLog::digest));
            } catch (IOException | UncheckedIOException e) {
                // The module that reads the folder has the words for this.
            }
        }
    }

    /** Of a folder, only the names in it. */
    public static String digest(Path path) {
        try {
            if (Files.isDirectory(path)) {
                try (Stream<Path> children = Files.list(path)) {
                    return Content.of(String.join(
                                    "/",
                                    children.map(child -> String.valueOf(child.getFileName()))
                                            .sorted()
                                            .toList()))
                            .sha256();
                }
            }
            if (!Files.isRegularFile(path)) {
                return Files.notExists(path) ? MISSING : Files.exists(path) ? STREAM : UNREADABLE;
            }
            long size = Files.size(path);
            return size > LARGEST_HASHED ? size + " " + Files.getLastModifiedTime(path) : Content.checksumOf(path);
        } catch (IOException | UncheckedIOException e) {
            return UNREADABLE;
        }
    }
}
