package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Python's {@code pprint.pformat}, which splits a long string but leaves Ansible's lists and mappings on one line. */
final class PrettyPrint {
    private static final int WIDTH = 80;
    private static final Pattern WORD = Pattern.compile("(?U)\\S+\\s*|\\s+");

    private PrettyPrint() {}

    static String of(@Nullable Object value) {
        String flat = PythonText.of(value);
        return value instanceof String text && Strings.length(flat) > WIDTH ? split(text) : flat;
    }

    private static String split(String text) {
        List<String> lines = Strings.lines(text, true);
        List<String> chunks = new ArrayList<>();
        for (int line = 0; line < lines.size(); line++) {
            Matcher word = WORD.matcher(lines.get(line));
            String chunk = "";
            while (word.find()) {
                boolean last = line + 1 == lines.size()
                        && word.end() == lines.get(line).length();
                if (!chunk.isEmpty() && Strings.length(PythonText.of(chunk + word.group())) > WIDTH - (last ? 2 : 1)) {
                    chunks.add(PythonText.of(chunk));
                    chunk = "";
                }
                chunk += word.group();
            }
            chunks.add(PythonText.of(chunk));
        }
        return chunks.size() > 1 ? "(" + String.join("\n ", chunks) + ")" : chunks.get(0);
    }
}
