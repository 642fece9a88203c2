package org.woolyprovision.engine.yaml;

import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the lines that no message may show: those that set a password-like variable, and those under {@code no_log}.
 * It goes by words and indentation, because a file with a syntax error has no tree.
 */
final class SecretLines {
    private static final Pattern ASSIGNED =
            Pattern.compile("^[\\s\"'-]*+([\\w.-]++)|(?<![\\w.-])([\\w.-]++)[\"']?\\s*+[:=]");
    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?i)(^|[_.-])(pass|pw|pwd)($|[_.-])|passw|passphrase|secret|token|credential|licen[sc]e|^vault_"
                    + "|(api|access|private|auth)_?key");

    /** Every {@link #SECRET_NAME} holds one. Few lines do, and looking for them is far quicker than the patterns are. */
    private static final String[] PARTS_OF_SECRET_NAMES = {
        "pass", "pw", "secret", "token", "credential", "licen", "vault_", "key"
    };

    private static final Pattern NAMES_A_FILE = Pattern.compile("(?i)_(file|path|dir)$");
    private static final Pattern NO_LOG = Pattern.compile("\\bno_log[\"']?\\s*+:(?!\\s*+(?i:false|no|off)\\b)");

    private SecretLines() {}

    static BitSet in(List<String> lines) {
        BitSet secret = new BitSet();
        int hiddenBefore = 0;
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index);
            if (line.isBlank() || line.stripLeading().startsWith("#")) {
                secret.set(index, index < hiddenBefore || setsSecret(line));
            } else if (line.contains("no_log") && NO_LOG.matcher(line).find()) {
                int depth = keyColumn(line);
                hiddenBefore = Math.max(hiddenBefore, endOf(lines, index, depth, false));
                secret.set(startOf(lines, index, depth), hiddenBefore);
            } else if (index >= hiddenBefore && setsSecret(line)) {
                hiddenBefore = endOf(
                        lines, index, keyColumn(line) + 1, line.stripTrailing().endsWith(":"));
                secret.set(index, hiddenBefore);
            }
        }
        return secret;
    }

    private static boolean setsSecret(String line) {
        if (!mayNameASecret(line.toLowerCase(Locale.ROOT))) {
            return false;
        }
        Matcher assigned = ASSIGNED.matcher(line);
        while (assigned.find()) {
            String name = Objects.requireNonNullElse(assigned.group(1), assigned.group(2));
            if (SECRET_NAME.matcher(name).find() && !NAMES_A_FILE.matcher(name).find()) {
                return true;
            }
        }
        return false;
    }

    private static boolean mayNameASecret(String line) {
        for (String part : PARTS_OF_SECRET_NAMES) {
            if (line.contains(part)) {
                return true;
            }
        }
        return false;
    }

    /** The line that opens the mapping whose keys stand at {@code depth}. */
    private static int startOf(List<String> lines, int index, int depth) {
        int start = index;
        while (start > 0 && within(lines.get(start), depth)) {
            start--;
        }
        return start;
    }

    /** The first later line that is indented less; a key's list may stand level with the key. */
    private static int endOf(List<String> lines, int index, int depth, boolean listMayFollow) {
        int end = index + 1;
        while (end < lines.size()
                && (within(lines.get(end), depth)
                        || (listMayFollow && lines.get(end).startsWith("- ", depth - 1)))) {
            end++;
        }
        return end;
    }

    private static boolean within(String line, int depth) {
        String content = line.stripLeading();
        return content.isEmpty()
                || content.startsWith("#")
                || line.length() - content.length() >= depth
                || line.startsWith("\t");
    }

    private static int keyColumn(String line) {
        int column = 0;
        while (column < line.length() && " \t-".indexOf(line.charAt(column)) >= 0) {
            column++;
        }
        return column;
    }
}
