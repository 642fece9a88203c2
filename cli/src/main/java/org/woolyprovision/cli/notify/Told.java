package org.woolyprovision.cli.notify;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.woolyprovision.cli.json.Fields;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.local.AtomicFile;
import org.woolyprovision.engine.local.Reasons;

/**
 * What one channel last heard.
 *
 * @param findings a digest of each
 * @param trouble a digest of what kept the last check from running to its end, or empty
 * @param owed whether a later notification failed, perhaps halfway
 */
record Told(Set<String> findings, String trouble, boolean owed) {
    static final Told NOTHING = new Told(Set.of(), "", false);

    private static final int FORMAT_VERSION = 1;

    /** By channel. A damaged or newer file is an {@link InputException}. */
    static Map<String, Told> read(Path file) {
        Map<String, Told> told = new LinkedHashMap<>();
        if (!Files.exists(file)) {
            return told;
        }
        Map<?, ?> document = parse(file);
        int version = document.get("format_version") instanceof Number number ? number.intValue() : 0;
        if (version > FORMAT_VERSION) {
            throw new InputException(
                    file + " was written by a newer wooly-provision", "use that version, or another --report-dir");
        }
        if (version != FORMAT_VERSION || !(document.get("channels") instanceof Map<?, ?> channels)) {
            throw damaged(file);
        }
        channels.forEach((channel, value) -> {
            if (!(value instanceof Map<?, ?> fields
                    && fields.get("findings") instanceof List<?> findings
                    && fields.get("trouble") instanceof String trouble
                    && fields.get("owed") instanceof Boolean owed)) {
                throw damaged(file);
            }
            told.put(
                    channel.toString(),
                    new Told(Set.copyOf(findings.stream().map(String::valueOf).toList()), trouble, owed));
        });
        return told;
    }

    static void write(Path file, Map<String, Told> told) throws IOException {
        Fields channels = new Fields();
        told.forEach((channel, heard) -> channels.with(
                channel,
                new Fields()
                        .with("owed", heard.owed)
                        .with("trouble", heard.trouble)
                        .with("findings", List.copyOf(new TreeSet<>(heard.findings)))
                        .toMap()));
        Fields document = new Fields().with("format_version", FORMAT_VERSION).with("channels", channels.toMap());
        AtomicFile.write(file, Json.write(document.toMap()) + "\n", AtomicFile.Readers.OWNER);
    }

    /** How many of these findings {@code other} lacks. */
    int beyond(Told other) {
        return (int) findings.stream()
                .filter(digest -> !other.findings.contains(digest))
                .count();
    }

    private static Map<?, ?> parse(Path file) {
        try {
            return Json.read(Files.readString(file)) instanceof Map<?, ?> document ? document : Map.of();
        } catch (IOException e) {
            throw new InputException("cannot read " + file + ": " + Reasons.of(e), "mend it, or move it away");
        } catch (InputException notJson) {
            throw damaged(file);
        }
    }

    private static InputException damaged(Path file) {
        return new InputException(
                file + " is damaged", "move it away; the next run then tells of all its findings as new");
    }
}
