package org.woolyprovision.wooly.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarFile;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.module.SourceFile;
import org.woolyprovision.wooly.archive.Archives;

/** Reads the manifest of an archive that {@code docker save} wrote. */
final class ImageArchive {
    private static final Set<String> MANIFEST = Set.of("manifest.json", "./manifest.json");
    private static final String REMEDY = "write it with \"docker save -o FILE IMAGE\"; gzip is fine";
    private static final Map<String, List<?>> MANIFESTS = new ConcurrentHashMap<>();

    private ImageArchive() {}

    /** What identifies the content of the image {@code name} in the archive. */
    static String imageId(SourceFile archive, String name) {
        File file = archive.path().toFile();
        List<String> tags = new ArrayList<>();
        for (Object entry : MANIFESTS.computeIfAbsent(
                file + " " + file.length() + " " + file.lastModified(), key -> manifest(archive))) {
            if (entry instanceof Map<?, ?> image && image.get("RepoTags") instanceof List<?> names) {
                names.forEach(tag -> tags.add(String.valueOf(tag)));
                if (tags.stream().map(ImageArchive::inFull).anyMatch(inFull(name)::equals)) {
                    return String.valueOf(image.get("Config")).replaceAll(".*/|\\.json$", "");
                }
            }
        }
        throw new InputException(
                archive.written() + " does not hold the image " + name,
                tags.isEmpty()
                        ? "save the image by its name and tag, not by its id"
                        : "set wooly_server_image to what it holds: " + String.join(", ", tags));
    }

    private static String inFull(String name) {
        return name.replaceFirst("^docker\\.io/", "") + (name.matches(".*:[^/]+") ? "" : ":latest");
    }

    private static List<?> manifest(SourceFile archive) {
        try {
            Optional<byte[]> manifest = bySeeking(archive.path());
            if (manifest.isEmpty()) {
                manifest = byReading(archive.path());
            }
            if (manifest.isPresent() && Json.read(new String(manifest.get(), UTF_8)) instanceof List<?> images) {
                return images;
            }
            throw new InputException(archive.written() + " is not a container image", REMEDY);
        } catch (IOException | IllegalArgumentException e) {
            throw new InputException(
                    archive.written() + " cannot be read as a container image: " + e.getMessage(), REMEDY);
        }
    }

    // The manifest comes last, after gigabytes of layers that a plain tar lets us skip.
    private static Optional<byte[]> bySeeking(Path archive) {
        try (TarFile tar = new TarFile(archive)) {
            for (TarArchiveEntry entry : tar.getEntries()) {
                if (MANIFEST.contains(entry.getName())) {
                    return Optional.of(tar.getInputStream(entry).readAllBytes());
                }
            }
            return Optional.empty();
        } catch (IOException | IllegalArgumentException compressed) {
            return Optional.empty();
        }
    }

    private static Optional<byte[]> byReading(Path archive) throws IOException {
        try (ArchiveInputStream<?> in = Archives.open(archive)) {
            for (ArchiveEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                if (MANIFEST.contains(entry.getName())) {
                    return Optional.of(in.readAllBytes());
                }
            }
            return Optional.empty();
        }
    }
}
