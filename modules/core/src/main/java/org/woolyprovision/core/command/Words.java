package org.woolyprovision.core.command;

import java.util.List;
import org.woolyprovision.engine.module.Expansion;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.shell.ShellWords;

/** A command line that no shell sees, read as Ansible reads it. */
public final class Words {
    private Words() {}

    /** Refuses with {@link IllegalArgumentException}. */
    public static List<String> split(String line) {
        try {
            return ShellWords.split(line);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("the command cannot be read: " + e.getMessage(), e);
        }
    }

    /** Runs {@code words}, with {@code ~} and {@code $NAME} filled in from the environment that it runs in. */
    public static Command command(List<String> words) {
        return words.stream().anyMatch(Expansion::appliesTo)
                ? Command.script(Words.class, "expand-and-run.sh", words.toArray(String[]::new))
                : Command.of(words);
    }
}
