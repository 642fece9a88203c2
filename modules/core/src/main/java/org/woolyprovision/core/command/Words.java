package org.woolyprovision.core.command;

import java.util.ArrayList;
import java.util.List;
import org.woolyprovision.engine.module.Expansion;
import org.woolyprovision.engine.plan.Command;

/** A command line that no shell sees, read as Ansible reads it. */
public final class Words {
    private Words() {}

    /** Splits at blanks, with a shell's quotes and backslashes; refuses with {@link IllegalArgumentException}. */
    public static List<String> split(String line) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean started = false;
        char quote = 0;
        for (int i = 0; i < line.length(); i++) {
            char character = line.charAt(i);
            if (quote == 0 && " \t\r\n".indexOf(character) >= 0) {
                if (started) {
                    words.add(word.toString());
                }
                word.setLength(0);
                started = false;
                continue;
            }
            started = true;
            if (character == '\\' && quote != '\'') {
                if (++i == line.length()) {
                    throw new IllegalArgumentException("the command ends in a backslash");
                }
                char escaped = line.charAt(i);
                word.append(quote == 0 || escaped == '"' || escaped == '\\' ? "" : "\\")
                        .append(escaped);
            } else if (quote == 0 && (character == '"' || character == '\'')) {
                quote = character;
            } else if (quote != 0 && character == quote) {
                quote = 0;
            } else {
                word.append(character);
            }
        }
        if (quote != 0) {
            throw new IllegalArgumentException("the command has a " + quote + " that is never closed");
        }
        if (started) {
            words.add(word.toString());
        }
        return List.copyOf(words);
    }

    /** Runs {@code words}, with {@code ~} and {@code $NAME} filled in from the environment that it runs in. */
    public static Command command(List<String> words) {
        return words.stream().anyMatch(Expansion::appliesTo)
                ? Command.script(Words.class, "expand-and-run.sh", words.toArray(String[]::new))
                : Command.of(words);
    }
}
