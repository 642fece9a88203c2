package org.woolyprovision.core.file;

import java.time.Duration;
import java.util.Optional;
import org.woolyprovision.core.command.Words;
import org.woolyprovision.engine.plan.Command;

/** The {@code validate} argument: a command that must accept a file before it lands. Empty text asks for none. */
record Validator(Optional<Command> command) {
    static final String DOC = "A command that must accept the new file before it lands; `%s` stands for its path.";

    private static final String FILE = "%s";

    static Validator parse(String text) {
        if (text.isEmpty()) {
            return new Validator(Optional.empty());
        }
        if (!text.contains(FILE)) {
            throw new IllegalArgumentException("it must contain " + FILE + ", which stands for the file to check");
        }
        return new Validator(
                Optional.of(Words.command(Words.split(text.replace("%%", "%"))).within(Duration.ZERO)));
    }
}
