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
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.wooly.archive.Archives;

/**
 * Keeps downloaded and unpacked libraries on the control machine. The vendor publishes no checksums, so what a URL
 * gave once is what it means from then on: a plan, its apply and every later drift check see the same bytes.
 */
final class LibraryCache {
    /** The system property that moves the cache. */
    static final String FOLDER_PROPERTY = "wooly.provision.cache";

    private static final Pattern ARCHIVE_NAME = Pattern.compile(".*\\.(tar|tgz|tar\\.gz|tar\\.bz2|zip)");
    // So that a thousand nodes do not each wait for the same dead server.
    private static final Map<Path, RuntimeException> FAILURES = new HashMap<>();

    private interface Filler {
        void fill(Path folder) throws IOException;
    }

    private LibraryCache() {}

    static Path unpacked(Path archive, List<String> names) {
        return entry(
                Content.of(archive).sha256() + names, folder -> unpack(archive, archive.toString(), names, folder));
    }

    static Path downloaded(URI address, List<String> names) {
        return entry(address.toString() + names, folder -> {
            if (ARCHIVE_NAME.matcher(String.valueOf(address.getPath())).matches()) {
                Path archive = folder.resolve(".archive");
                Download.fetch(address, archive);
                unpack(archive, "the archive at wooly_client_url", names, folder);
                Files.delete(archive);
                return;
            }
            for (String name : names) {
                URI file = URI.create(address.toString().replaceFirst("/*(\\?|$)", "/" + name + "$1"));
                Download.fetch(file, folder.resolve(name));
                if (Elf.machineOf(folder.resolve(name)).isEmpty()) {
                    throw Download.failure(file, "what came is not a Linux library");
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

    /** Takes the named files from any depth. Nothing else is written, so no entry can lead out of the folder. */
    private static void unpack(Path archive, String shown, List<String> names, Path folder) {
        Map<String, String> links = new HashMap<>();
        try (ArchiveInputStream<?> in = Archives.open(archive)) {
            for (ArchiveEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                String name = lastName(entry.getName());
                if (!names.contains(name) || entry.isDirectory()) {
                    continue;
                }
                if (links.containsKey(name) || Files.exists(folder.resolve(name))) {
                    throw new InputException(
                            shown + " holds " + name + " twice",
                            "unpack it, and name the right folder in wooly_client_source");
                }
                if (entry instanceof TarArchiveEntry tar && (tar.isSymbolicLink() || tar.isLink())) {
                    links.put(name, lastName(tar.getLinkName()));
                } else {
                    Files.copy(in, folder.resolve(name));
                }
            }
            for (Map.Entry<String, String> link : links.entrySet()) {
                String target = link.getValue();
                for (int hops = 0; hops < links.size(); hops++) {
                    target = links.getOrDefault(target, target);
                }
                if (Files.isRegularFile(folder.resolve(target))) {
                    Files.copy(folder.resolve(target), folder.resolve(link.getKey()));
                }
            }
        } catch (IOException e) {
            throw new InputException(
                    shown + " cannot be unpacked: " + e.getMessage(),
                    "give a folder, or a whole tar, tar.gz, tar.bz2 or zip archive");
        }
        List<String> missing = names.stream()
                .filter(name -> !Files.exists(folder.resolve(name)))
                .toList();
        if (!missing.isEmpty()) {
            throw new InputException(
                    shown + " lacks " + String.join(", ", missing),
                    "add them, or list this release's names in wooly_client_files");
        }
    }

    private static String lastName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private static Path root() {
        return Optional.ofNullable(System.getProperty(FOLDER_PROPERTY))
                .map(Path::of)
                .orElseGet(() -> variable("XDG_CACHE_HOME")
                        .map(Path::of)
                        .orElseGet(() -> Path.of(variable("HOME").orElse(System.getProperty("user.home")), ".cache"))
                        .resolve("wooly-provision/client"));
    }

    private static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
    }
}
