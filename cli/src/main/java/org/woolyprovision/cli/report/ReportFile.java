package org.woolyprovision.cli.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.woolyprovision.cli.json.DriftDocument;
import org.woolyprovision.cli.summary.Check;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.local.AtomicFile;
import org.woolyprovision.engine.local.AtomicFile.Readers;
import org.woolyprovision.engine.local.Reasons;

/** One report, whose type follows from its name. */
public record ReportFile(Path path, FileType type) {

    public enum FileType {
        JSON,
        PROM,
        HTML;

        String extension() {
            return "." + name().toLowerCase(Locale.ROOT);
        }
    }

    public static ReportFile at(Path path) {
        return Stream.of(FileType.values())
                .filter(type -> path.toString().toLowerCase(Locale.ROOT).endsWith(type.extension()))
                .map(type -> new ReportFile(path, type))
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "the type of the report " + path + " is unknown", "end its name in .json, .prom or .html"));
    }

    public void probe() {
        try {
            AtomicFile.probe(path);
        } catch (NoSuchFileException e) {
            throw new InputException(
                    "cannot write the report " + path + ": its folder does not exist",
                    "make the folder, or correct the path");
        } catch (IOException e) {
            throw new InputException(
                    "cannot write the report " + path + ": " + Reasons.of(e),
                    "name a file in a folder that you can write to");
        }
    }

    /** node_exporter runs as a user of its own and must read the metrics. The other types hold diffs. */
    public void write(Check check) throws IOException {
        String text = switch (type) {
            case JSON -> Json.writeIndented(DriftDocument.of(check)) + "\n";
            case PROM -> Metrics.of(check, Files.isRegularFile(path) ? Files.readString(path, ISO_8859_1) : "");
            case HTML -> Page.of(check);
        };
        AtomicFile.write(path, text, type == FileType.PROM ? Readers.ALL : Readers.OWNER);
    }
}
