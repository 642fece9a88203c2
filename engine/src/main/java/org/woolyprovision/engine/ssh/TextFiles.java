package org.woolyprovision.engine.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads key and known_hosts files however an editor saved them. */
final class TextFiles {
    private TextFiles() {}

    /** The lines, without a byte order mark or blanks at their ends. */
    static List<String> lines(Path file) throws IOException {
        String text = new String(Files.readAllBytes(file), UTF_8);
        return text.substring(text.startsWith("\uFEFF") ? 1 : 0)
                .lines()
                .map(String::strip)
                .toList();
    }
}
