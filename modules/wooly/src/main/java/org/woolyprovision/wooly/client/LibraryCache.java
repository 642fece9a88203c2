package org.woolyprovision.wooly.client;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.local.LocalUser;
import org.woolyprovision.engine.module.SourceFile;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.TaskFailure;

/**
 * Keeps downloaded and unpacked libraries on the control machine. The vendor publishes no checksums, so what a URL
 * gave once is what it means from then on: a plan, its apply and every later drift check see the same bytes.
 */
final class LibraryCache {
    /** The system property that moves the cache. */
    static final String FOLDER_PROPERTY = "wooly.provision.cache";

    private static final Pattern ARCHIVE_NAME = Pattern.compile(".*\\.(tar(\\.\\w+)?|tgz|tbz2|zip)");
    // So that a thousand nodes do not each wait for the same dead server.
    private static final Map<Path, RuntimeException> FAILURES = new HashMap<>();

    private interface Filler {
        void fill(Path folder) throws IOException;
    }

    private LibraryCache() {}

    static Path unpacked(SourceFile archive, List<String> names) {
        if (!Files.isReadable(archive.path())) {
            throw new InputException(
                    archive.written() + " cannot be read", "make it readable for the user who runs wooly-provision");
        }
        return entry(
                Content.of(archive.path()).sha256() + names,
                folder -> LibraryArchive.unpack(archive.path(), archive.written(), names, folder));
    }

    static Path downloaded(URI address, List<String> names) {
        return entry(address.toString() + names, folder -> {
            if (ARCHIVE_NAME.matcher(String.valueOf(address.getPath())).matches()) {
                Path archive = folder.resolve(".archive");
                Download.fetch(address, archive);
                LibraryArchive.unpack(archive, "the archive at wooly_client_url", names, folder);
                Files.delete(archive);
                return;
            }
            for (String name : names) {
                URI file = URI.create(address.toString().replaceFirst("/*(\\?|$)", "/" + name + "$1"));
                Download.fetch(file, folder.resolve(name));
                if (Elf.machineOf(folder.resolve(name)).isEmpty()) {
                    throw Download.failure(file, "what came is not a whole Linux library");
                }
            }
        });
    }

    private static synchronized Path entry(String key, Filler filler) {
        Path entry = root().resolve(Content.of(key).sha256().substring(0, 24));
        RuntimeException earlier = FAILURES.get(entry);
        if (earlier != null) {
            throw earlier;
        }
        try {
            if (!Files.isDirectory(entry)) {
                create(entry, filler);
            }
            return entry;
        } catch (IOException e) {
            throw new TaskFailure(
                    "cannot write the cache " + root() + ": " + e
                            + "\nFree some space, or set XDG_CACHE_HOME to a folder that you can write.",
                    e);
        } catch (TaskFailure | InputException e) {
            FAILURES.put(entry, e);
            throw e;
        }
    }

    private static void create(Path entry, Filler filler) throws IOException {
        Path staging = Files.createTempDirectory(Files.createDirectories(root()), ".partial");
        try {
            filler.fill(staging);
            Files.move(staging, entry, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            if (!Files.isDirectory(entry)) {
                throw e;
            }
            // Another run filled it first.
        } finally {
            if (Files.exists(staging)) {
                try (Stream<Path> files = Files.list(staging)) {
                    for (Path file : files.toList()) {
                        Files.delete(file);
                    }
                }
                Files.delete(staging);
            }
        }
    }

    private static Path root() {
        return Optional.ofNullable(System.getProperty(FOLDER_PROPERTY))
                .map(Path::of)
                .orElseGet(() -> LocalUser.folder("XDG_CACHE_HOME", ".cache").resolve("wooly-provision/client"));
    }
}
