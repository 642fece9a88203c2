package org.woolyprovision.engine.expression;

import java.util.Locale;
import java.util.regex.Pattern;

/** Chooses the quotes of a string in YAML, and folds it, as libyaml does. */
final class YamlStrings {
    private static final Pattern SPECIAL =
            Pattern.compile("[^\\x20-\\x7e\\xa0-\\ud7ff\\ue000-\\ufffd]|[\\ufeff\\u2028\\u2029]");
    private static final Pattern NEVER_PLAIN =
            Pattern.compile("\\A(?:---|\\.\\.\\.|[ #,\\[\\]{}&*!|>'\"%@`]|[-?](?: |\\z))|:(?: |\\z)| #| \\z|\\n");
    private static final Pattern NOT_PLAIN_IN_FLOW = Pattern.compile("[,?:\\[\\]{}]");
    private static final Pattern OTHER_TYPE = Pattern.compile("<<|=|\\d{4}-\\d\\d-\\d\\d");
    private static final String ESCAPED = "\0\007\b\t\n\013\f\r\033\"\\\u0085\u2028\u2029";
    private static final String ESCAPES = "0abtnvfre\"\\NLP";

    private YamlStrings() {}

    static void write(String text, YamlLines lines, int margin, boolean inFlow, boolean mayFold) {
        boolean needsEscapes =
                SPECIAL.matcher(text.replace("\n", "")).find() || text.contains(" \n") || text.contains("\n ");
        boolean plain = !NEVER_PLAIN.matcher(text).find()
                && !(inFlow && NOT_PLAIN_IN_FLOW.matcher(text).find())
                && !OTHER_TYPE.matcher(text).matches()
                && PlainScalars.isText(text);
        String quote = needsEscapes ? "\"" : plain ? "" : "'";
        lines.word(quote);
        int[] characters = text.codePoints().toArray();
        for (int index = 0; index < characters.length; index++) {
            int previous = index == 0 ? -1 : characters[index - 1];
            int next = index + 1 == characters.length ? -1 : characters[index + 1];
            boolean folds = characters[index] == ' '
                    && mayFold
                    && lines.isFull()
                    && previous != ' '
                    && previous >= 0
                    && next >= 0;
            if (folds && (next != ' ' || needsEscapes)) {
                lines.indent(margin);
                lines.put(next == ' ' ? "\\" : "");
            } else if (needsEscapes) {
                lines.put(escaped(characters[index]));
            } else if (characters[index] == '\n') {
                lineBreak(lines, previous != '\n', next != '\n', margin);
            } else {
                lines.put(characters[index] == '\'' && !plain ? "''" : Character.toString(characters[index]));
            }
        }
        lines.put(quote);
    }

    /** Between single quotes a lone newline reads as a blank, so a run of them has one more. */
    private static void lineBreak(YamlLines lines, boolean first, boolean last, int margin) {
        if (first) {
            lines.newLine();
        }
        lines.newLine();
        if (last) {
            lines.indent(margin);
        }
    }

    private static String escaped(int character) {
        int named = ESCAPED.indexOf(character);
        if (named >= 0) {
            return "\\" + ESCAPES.charAt(named);
        } else if (!SPECIAL.matcher(Character.toString(character)).matches()) {
            return Character.toString(character);
        }
        return "\\"
                + String.format(
                        Locale.ROOT, character < 0x100 ? "x%02X" : character < 0x10000 ? "u%04X" : "U%08X", character);
    }
}
