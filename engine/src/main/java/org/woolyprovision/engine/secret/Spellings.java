package org.woolyprovision.engine.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The forms that a text takes inside JSON, a Python list, YAML, a shell command, a URL or Base64. */
final class Spellings {
    private Spellings() {}

    /** Forms nest, as where a result shows a command with a quoted word in JSON. */
    static Set<String> of(String text) {
        Set<String> forms = new HashSet<>(inBase64(text.getBytes(UTF_8)));
        quoted(text).distinct().flatMap(Spellings::quoted).forEach(forms::add);
        String inAUrl = URLEncoder.encode(text, UTF_8).replace("*", "%2A").replace("%7E", "~");
        String withBlanks = inAUrl.replace("+", "%20");
        Collections.addAll(forms, inAUrl, withBlanks, withBlanks.replace("%2F", "/"));
        return forms;
    }

    private static Stream<String> quoted(String text) {
        String escaped = escape(text);
        String json = escaped.replace("\"", "\\\"");
        return Stream.of(
                text,
                escaped,
                json,
                ascii(json),
                escaped.replace("'", "\\'"),
                text.replace("'", "''"),
                text.replace("'", "'\\''"),
                text.replace("'", "'\"'\"'"));
    }

    /** Within longer data, such as a file that was slurped, the bytes may start at any place in a group of three. */
    static List<String> inBase64(byte[] bytes) {
        List<String> forms = new ArrayList<>();
        if (bytes.length < Finder.LONG) {
            return forms;
        }
        for (int before = 0; before < 3; before++) {
            byte[] shifted = new byte[before + bytes.length];
            System.arraycopy(bytes, 0, shifted, before, bytes.length);
            String encoded = Base64.getEncoder().encodeToString(shifted);
            forms.add(encoded.substring((before * 8 + 5) / 6, shifted.length * 8 / 6));
        }
        forms.add(Base64.getEncoder().encodeToString(bytes));
        return forms;
    }

    private static String escape(String text) {
        return text.replace("\\", "\\\\")
                .replace("\n", "\\n")
                .replace("\r", "\\r")
                .replace("\t", "\\t");
    }

    private static String ascii(String text) {
        StringBuilder plain = new StringBuilder();
        text.chars()
                .forEach(code -> plain.append(
                        code < ' ' || code > '~'
                                ? "\\u" + HexFormat.of().toHexDigits((char) code)
                                : Character.toString(code)));
        return plain.toString();
    }
}
