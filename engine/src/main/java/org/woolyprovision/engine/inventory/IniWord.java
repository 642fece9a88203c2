package org.woolyprovision.engine.inventory;

import java.util.ArrayList;
import java.util.List;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.yaml.SourceText;

/** One word of a host's line, with a shell's quoting taken off. */
record IniWord(String text, SourceRange place) {

    /** The words of a line up to its comment, which for Ansible starts at any unquoted {@code #}. */
    static List<IniWord> split(SourceText source, int number) {
        String line = source.lines().get(number - 1).stripTrailing();
        List<IniWord> words = new ArrayList<>();
        int index = 0;
        while (index < line.length() && line.charAt(index) != '#') {
            if (Character.isWhitespace(line.charAt(index))) {
                index++;
                continue;
            }
            StringBuilder text = new StringBuilder();
            int start = index;
            char quote = 0;
            while (index < line.length() && (quote != 0 || !endsWord(line.charAt(index)))) {
                char character = line.charAt(index++);
                if (character == '\\' && index < line.length() && escapes(quote, line.charAt(index))) {
                    text.append(line.charAt(index++));
                } else if (quote == 0 && (character == '"' || character == '\'')) {
                    quote = character;
                } else if (character == quote) {
                    quote = 0;
                } else {
                    text.append(character);
                }
            }
            SourceRange place = source.range(number, start + 1, index - start);
            if (quote != 0) {
                throw new InputException(Diagnostic.of("this quote is not closed")
                        .at(place)
                        .withRemedy("end the value with the same kind of quote"));
            }
            words.add(new IniWord(text.toString(), place));
        }
        return words;
    }

    private static boolean endsWord(char character) {
        return character == '#' || Character.isWhitespace(character);
    }

    private static boolean escapes(char quote, char next) {
        return quote == 0 || (quote == '"' && (next == '"' || next == '\\'));
    }
}
