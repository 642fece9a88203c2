package org.woolyprovision.engine.connect;

import java.util.ArrayList;
import java.util.List;
import org.woolyprovision.engine.diagnostic.InputException;

/** Splits a setting at blanks, with the quotes and backslashes of a shell and none of its expansions. */
final class Words {
    private Words() {}

    static List<String> split(Setting setting) {
        String text = setting.value();
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean started = false;
        char quote = 0;
        for (int index = 0; index < text.length(); index++) {
            char next = text.charAt(index);
            if (quote == 0 && Character.isWhitespace(next)) {
                if (started) {
                    words.add(word.toString());
                    word.setLength(0);
                }
                started = false;
                continue;
            }
            started = true;
            if (next == '\\' && index + 1 < text.length() && escapes(quote, text.charAt(index + 1))) {
                word.append(text.charAt(++index));
            } else if (quote == 0 && (next == '"' || next == '\'')) {
                quote = next;
            } else if (quote != 0 && next == quote) {
                quote = 0;
            } else {
                word.append(next);
            }
        }
        if (quote != 0) {
            throw new InputException(setting.origin() + " has a " + quote + " that is never closed", "close the quote");
        }
        if (started) {
            words.add(word.toString());
        }
        return words;
    }

    private static boolean escapes(char quote, char following) {
        return quote == 0 || (quote == '"' && (following == '"' || following == '\\'));
    }
}
