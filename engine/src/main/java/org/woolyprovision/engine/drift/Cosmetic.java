package org.woolyprovision.engine.drift;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Tells a diff that touches only comments and white space. In doubt, it is more than that. */
final class Cosmetic {
    // An interpreter line, a job script's options, sudoers' includes and C's directives only look like comments.
    private static final Pattern COMMENT = Pattern.compile(
            "(#(?!!|[A-Z]{3,}\\s+-|include|define|undef|if|else|elif|endif|pragma|cloud-config)|;(?!;)|//(\\s|$)).*",
            Pattern.DOTALL);
    private static final Pattern QUOTING = Pattern.compile("[\"'\\\\]");
    private static final Pattern INDENTED_FORMAT = Pattern.compile(".*(\\.ya?ml|\\.py|\\.mk|Makefile)");

    private Cosmetic() {}

    static boolean isAllOf(String diff, String path) {
        boolean indentCounts = INDENTED_FORMAT.matcher(path).matches();
        List<String> before = new ArrayList<>();
        List<String> after = new ArrayList<>();
        for (String line : diff.split("\n")) {
            char mark = line.isEmpty() ? ' ' : line.charAt(0);
            // A hunk's heading is on both sides, so a line that moves to another hunk counts.
            String meaning = line.isEmpty() || mark == '\\' ? "" : meaningOf(line.substring(1), indentCounts);
            if (!meaning.isEmpty() && mark != '+') {
                before.add(meaning);
            }
            if (!meaning.isEmpty() && mark != '-') {
                after.add(meaning);
            }
        }
        return !diff.isEmpty() && before.equals(after);
    }

    private static String meaningOf(String line, boolean indentCounts) {
        String text = line.strip();
        if (text.isEmpty() || COMMENT.matcher(text).matches()) {
            return "";
        }
        if (!QUOTING.matcher(text.split("\\s#", 2)[0]).find()) {
            text = text.split("\\s#", 2)[0].strip().replaceAll("[ \t]+", " ");
        }
        // A carriage return breaks a script.
        return (indentCounts
                        ? line.substring(0, line.length() - line.stripLeading().length())
                        : "")
                + text
                + (line.endsWith("\r") ? "\r" : "");
    }
}
