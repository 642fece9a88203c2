package org.woolyprovision.engine.ssh;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.woolyprovision.engine.input.SizeLimit;

/** Reads key, known_hosts and ssh_config files however an editor saved them. */
public final class TextFiles {
    private TextFiles() {}

    /** The lines, without a byte order mark or blanks at their ends. */
    public static List<String> lines(Path file) throws IOException {
        byte[] bytes = SizeLimit.HELD.read(file, file.toString());
        String start = HexFormat.of().formatHex(bytes, 0, Math.min(2, bytes.length));
        String text = new String(bytes, start.equals("fffe") || start.equals("feff") ? UTF_16 : UTF_8);
        return text.substring(text.startsWith("\uFEFF") ? 1 : 0)
                .lines()
                .map(String::strip)
                .toList();
    }
}
