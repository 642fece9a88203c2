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
import java.util.function.Supplier;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarFile;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.input.SizeLimit;
import org.woolyprovision.engine.module.SourceFile;
import org.woolyprovision.wooly.archive.Archives;

/** Reads the manifest of an archive that {@code docker save} wrote. */
final class ImageArchive {
    private static final Set<String> MANIFEST = Set.of("manifest.json", "./manifest.json");
    private static final int MOST_GIBIBYTES = 1024;
    private static final String REMEDY = "write it with \"docker save -o FILE IMAGE\"; gzip is fine";
    // Failures too, so that a thousand nodes do not each read gigabytes to find the same one.
    private static final Map<String, Supplier<List<?>>> MANIFESTS = new ConcurrentHashMap<>();

    private ImageArchive() {}

    /** What identifies the content of the image {@code name} in the archive. */
    static String imageId(SourceFile archive, String name) {
        File file = archive.path().toFile();
        String version = file + " " + file.length() + " " + file.lastModified();
        List<String> tags = new ArrayList<>();
        for (Object entry :
                MANIFESTS.computeIfAbsent(version, key -> settled(archive)).get()) {
            if (entry instanceof Map<?, ?> image
                    && image.get("RepoTags") instanceof List<?> names
                    && image.get("Config") instanceof String config) {
                names.forEach(tag -> tags.add(String.valueOf(tag)));
                if (tags.stream().map(ServerImage::canonical).anyMatch(ServerImage.canonical(name)::equals)) {
                    return config.replaceAll(".*[/:]|\\.json$", "");
                }
            }
        }
        throw new InputException(
                archive.written() + " does not hold the image " + name,
                tags.isEmpty()
                        ? "save the image by its name and tag, not by its id"
                        : "set wooly_server_image to what it holds: " + String.join(", ", tags));
    }

    private static Supplier<List<?>> settled(SourceFile archive) {
        String fault;
        try {
            Optional<byte[]> manifest =
                    Archives.isPlainTar(archive.path()) ? bySeeking(archive.path()) : byReading(archive.path());
            if (manifest.isPresent() && Json.read(new String(manifest.get(), UTF_8)) instanceof List<?> images) {
                return () -> images;
            }
            fault = " is not a container image, or is cut short: it has no list of images in a manifest.json";
        } catch (InputException e) {
            fault = " is not a container image: its manifest.json is not JSON";
        } catch (IOException | IllegalArgumentException e) {
            fault = " cannot be read as a container image: " + e.getMessage();
        }
        InputException failure = new InputException(archive.written() + fault, REMEDY);
        return () -> {
            throw failure;
        };
    }

    // The manifest comes last, after gigabytes of layers that a plain tar lets us skip.
    private static Optional<byte[]> bySeeking(Path archive) throws IOException {
        try (TarFile tar = new TarFile(archive)) {
            for (TarArchiveEntry entry : tar.getEntries()) {
                if (MANIFEST.contains(entry.getName())) {
                    return Optional.of(tar.getInputStream(entry).readNBytes(SizeLimit.PARSED.bytes()));
                }
            }
            return Optional.empty();
        }
    }

    private static Optional<byte[]> byReading(Path archive) throws IOException {
        if (Archives.isZip(archive)) {
            throw new IOException("it is a zip, which Docker cannot load");
        }
        List<byte[]> found = new ArrayList<>();
        Archives.read(archive, MOST_GIBIBYTES, (path, target, content) -> {
            if (MANIFEST.contains(path) && found.isEmpty()) {
                found.add(content.readNBytes(SizeLimit.PARSED.bytes()));
            }
        });
        return found.stream().findFirst();
    }
}
