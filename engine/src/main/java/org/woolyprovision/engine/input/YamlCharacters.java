package org.woolyprovision.engine.input;

import org.woolyprovision.engine.diagnostic.InputException;
import org.yaml.snakeyaml.reader.StreamReader;

/** SnakeYAML copies all that it has looked ahead at for each further kilobyte, so one very long word would take minutes. */
public final class YamlCharacters extends StreamReader {
    private static final int LONGEST = 1_000_000;

    private final String name;

    /** {@code name} stands for the text in the error. */
    public YamlCharacters(String text, String name) {
        super(text);
        this.name = name;
    }

    @Override
    public int peek(int index) {
        if (index > LONGEST) {
            throw new InputException(
                    "line " + (getLine() + 1) + " of " + name + " has a word or a text of more than " + LONGEST
                            + " characters",
                    "keep so long a value in a file of its own, and use \"copy\" or the \"file\" lookup");
        }
        return super.peek(index);
    }
}
