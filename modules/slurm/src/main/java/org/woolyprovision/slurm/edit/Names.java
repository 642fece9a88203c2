package org.woolyprovision.slurm.edit;

import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.InputException;

/** Checks the names that an edit is to write, so that none can turn into a list or a second setting. */
final class Names {
    private static final Pattern NAME = Pattern.compile("[^\\s\\p{Cntrl},:\"\\[\\]()]+");
    private static final Pattern FEATURE = Pattern.compile("[^\\s\\p{Cntrl},\"\\[\\]()&|*]+");

    private Names() {}

    static void check(String kind, String name) {
        if (!NAME.matcher(name).matches()) {
            throw new InputException(
                    "\"" + name + "\" cannot be " + kind, "give one name, without spaces, commas, colons or brackets");
        }
    }

    static void checkFeature(String name) {
        if (!FEATURE.matcher(name).matches()) {
            throw new InputException(
                    "\"" + name + "\" cannot be a feature",
                    "give each feature as an item of its own, without spaces, brackets or any of , & | *");
        }
    }

    static InputException contradiction(String name) {
        return new InputException(name + " is asked for in two ways that contradict each other", "name it once");
    }
}
