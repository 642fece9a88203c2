package org.woolyprovision.engine.ssh;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.woolyprovision.engine.transport.UnreachableException;

/** The known_hosts files of one run, each read once. Safe for many threads. */
final class KnownHosts {
    private final Map<Path, List<KnownHost>> files = new ConcurrentHashMap<>();
    private final Map<Path, Edition> systemFiles = new ConcurrentHashMap<>();
    private final List<KnownHost> added = new CopyOnWriteArrayList<>();

    private record Edition(long modified, long size, List<KnownHost> lines) {}

    /** The lines that are about a name, which is {@code host} or {@code [host]:port}. */
    List<KnownHost> about(String name, SshTarget.Trust trust) {
        return Stream.of(
                        trust.userFiles().stream()
                                .flatMap(path -> files.computeIfAbsent(path, KnownHosts::read).stream()),
                        trust.systemFiles().stream().flatMap(path -> latest(path).stream()),
                        added.stream().filter(entry -> trust.userFiles().contains(entry.file())))
                .flatMap(lines -> lines)
                .filter(entry -> entry.hosts().match(name))
                .toList();
    }

    /** SSSD's ProxyCommand puts a host's key into a system file as it connects. */
    private List<KnownHost> latest(Path file) {
        long modified = file.toFile().lastModified();
        long size = file.toFile().length();
        return systemFiles
                .compute(
                        file,
                        (path, known) -> known != null && known.modified() == modified && known.size() == size
                                ? known
                                : new Edition(modified, size, read(file)))
                .lines();
    }

    /** Records a new host's key, unless another thread has just recorded one. Returns the line that now holds. */
    synchronized KnownHost add(String name, KeyBlob key, Path file, boolean hashed) throws IOException {
        for (KnownHost entry : added) {
            if (entry.file().equals(file) && entry.hosts().match(name)) {
                return entry;
            }
        }
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
        String before = Files.isRegularFile(file) ? Files.readString(file, StandardCharsets.ISO_8859_1) : "";
        String line = (before.isEmpty() || before.endsWith("\n") ? "" : "\n")
                + String.join(" ", hashed ? HostPatterns.hashed(name).text() : name, key.type(), key.base64()) + "\n";
        Files.writeString(file, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        int number = (int) before.lines().count() + 1;
        KnownHost entry = new KnownHost(KnownHost.Kind.KEY, new HostPatterns(name), key, file, number);
        added.add(entry);
        return entry;
    }

    private static List<KnownHost> read(Path file) {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            return List.of();
        }
        try {
            List<String> lines = TextFiles.lines(file);
            return IntStream.range(0, lines.size())
                    .mapToObj(index -> KnownHost.parse(lines.get(index), file, index + 1))
                    .flatMap(Optional::stream)
                    .toList();
        } catch (IOException e) {
            throw new UnreachableException(
                    "cannot read " + file + ": " + e.getMessage() + ". Host keys cannot be checked until it is mended.",
                    e);
        }
    }
}
