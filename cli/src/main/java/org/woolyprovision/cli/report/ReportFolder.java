package org.woolyprovision.cli.report;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.cli.json.DriftDocument;
import org.woolyprovision.cli.report.ReportFile.FileType;
import org.woolyprovision.cli.summary.Check;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.local.AtomicFile;
import org.woolyprovision.engine.local.Reasons;

/**
 * Keeps the reports of a site's last runs. Every file's name starts with the site's, so sites can share a folder.
 *
 * @param most how many runs to keep
 */
public record ReportFolder(Path path, String name, int most) {
    private static final List<FileType> TYPES = List.of(FileType.HTML, FileType.JSON);
    private static final String LATEST = "latest";
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** What the newest report says of its run. */
    public record Latest(Instant started, String outcome) {}

    /** Empty where there is none that this user and this version can read. */
    public static Optional<Latest> latest(Path folder, String name) {
        try {
            return Json.read(Files.readString(new ReportFolder(folder, name, 1).file(LATEST, FileType.JSON)))
                                    instanceof Map<?, ?> report
                            && report.get("format_version") instanceof Number version
                            && version.intValue() == DriftDocument.FORMAT_VERSION
                            && report.get("started") instanceof String started
                            && report.get("outcome") instanceof String outcome
                    ? Optional.of(new Latest(Instant.parse(started), outcome))
                    : Optional.empty();
        } catch (IOException | InputException | DateTimeParseException unreadable) {
            return Optional.empty();
        }
    }

    /** The page that was kept with a JSON report. */
    public static Path pageOf(Path json) {
        return Path.of(json.toString().replaceFirst("\\.json$", FileType.HTML.extension()));
    }

    /** Makes nothing: a folder that is missing is made along with its first report. */
    public void probe() {
        Path existing = path.toAbsolutePath();
        while (!Files.exists(existing, NOFOLLOW_LINKS)) {
            existing = Objects.requireNonNull(existing.getParent());
        }
        try {
            AtomicFile.probe(existing.resolve(name + "-probe.json"));
            for (FileType type : TYPES) {
                requireLinkOrNothing(file(LATEST, type));
            }
        } catch (IOException e) {
            throw new InputException(
                    "cannot keep reports in " + path + ": " + Reasons.of(e),
                    "give --report-dir a folder that you can write to");
        }
    }

    /** Returns the JSON report. */
    public Path keep(Check check) throws IOException {
        make();
        String stamp = STAMP.format(check.started());
        for (FileType type : TYPES) {
            Path file = file(stamp, type);
            new ReportFile(file, type).write(check);
            requireLinkOrNothing(file(LATEST, type));
            AtomicFile.link(file(LATEST, type), file.getFileName());
        }
        for (String old : stampsBeyondTheLimit(stamp)) {
            for (FileType type : TYPES) {
                Files.deleteIfExists(file(old, type));
            }
        }
        return file(stamp, FileType.JSON);
    }

    /** A new folder is its owner's alone. The folders above it may serve others too. */
    public void make() throws IOException {
        Path folder = path.toAbsolutePath();
        if (!Files.isDirectory(folder)) {
            AtomicFile.makeFolders(Objects.requireNonNull(folder.getParent()));
            AtomicFile.makeFolders(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
    }

    /** This run's reports stay even if a clock that was set back makes them look the oldest. */
    private List<String> stampsBeyondTheLimit(String current) throws IOException {
        Pattern ours = Pattern.compile("^" + Pattern.quote(name) + "-(\\d{8}T\\d{6}\\.\\d{3}Z)\\.(json|html)\\z");
        try (Stream<Path> files = Files.list(path)) {
            return files.flatMap(
                            file -> ours.matcher(file.getFileName().toString()).results())
                    .map(match -> match.group(1))
                    .filter(stamp -> !stamp.equals(current))
                    .distinct()
                    .sorted(Comparator.reverseOrder())
                    .skip(most - 1L)
                    .toList();
        }
    }

    private static void requireLinkOrNothing(Path latest) throws IOException {
        if (Files.exists(latest, NOFOLLOW_LINKS) && !Files.isSymbolicLink(latest)) {
            throw new FileSystemException(latest.toString(), null, latest.getFileName() + " is not a symbolic link");
        }
    }

    private Path file(String stamp, FileType type) {
        return path.resolve(name + "-" + stamp + type.extension());
    }
}
