package org.woolyprovision.cli.merge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Picks the JSON documents out of what nodes have printed. Lines may start with their node's name, as clush and pdsh
 * write them, and come in any order of nodes. Only unfinished documents are held in memory.
 */
final class Transcript {

    private static final Pattern LABELLED = Pattern.compile("([\\w.-]+): ?(.*)", Pattern.DOTALL);
    private static final int LONGEST_DOCUMENT = 16 << 20;

    interface Listener {
        void document(String node, String text);

        /** A line that is no part of a document. */
        void remark(String node, String text);

        void cutOff(String node);
    }

    private final Map<String, StringBuilder> unfinished = new LinkedHashMap<>();
    private final Listener listener;

    private Transcript(Listener listener) {
        this.listener = listener;
    }

    /** {@code node} is whom the lines without a name are from. */
    static void read(InputStream input, String node, Listener listener) throws IOException {
        Transcript transcript = new Transcript(listener);
        BufferedReader lines = new BufferedReader(new InputStreamReader(input, UTF_8));
        for (String line = nextLine(lines); line != null; line = nextLine(lines)) {
            String plain = line.startsWith("\uFEFF") ? line.substring(1) : line;
            Matcher labelled = LABELLED.matcher(plain);
            if (labelled.matches()) {
                transcript.take(labelled.group(1), labelled.group(2).stripTrailing());
            } else {
                transcript.take(node, plain.stripTrailing());
            }
        }
        transcript.unfinished.keySet().forEach(listener::cutOff);
    }

    /** Null at the end. What a line has beyond the length of a document is dropped. */
    private static @Nullable String nextLine(BufferedReader text) throws IOException {
        StringBuilder line = new StringBuilder();
        int next = text.read();
        for (; next >= 0 && next != '\n'; next = text.read()) {
            if (line.length() < LONGEST_DOCUMENT) {
                line.append((char) next);
            }
        }
        return next < 0 && line.isEmpty() ? null : line.toString();
    }

    private void take(String node, String line) {
        StringBuilder document = unfinished.get(node);
        if (line.equals("{")) {
            if (unfinished.put(node, new StringBuilder(line)) != null) {
                listener.cutOff(node);
            }
        } else if (line.startsWith("{")) {
            listener.document(node, line);
        } else if (document != null && line.equals("}")) {
            unfinished.remove(node);
            listener.document(node, document + line);
        } else if (document != null && (line.startsWith(" ") || line.startsWith("\t"))) {
            if (document.append(line.stripLeading()).length() > LONGEST_DOCUMENT) {
                unfinished.remove(node);
                listener.cutOff(node);
            }
        } else if (!line.isBlank()) {
            listener.remark(node, line);
        }
    }
}
