package org.woolyprovision.engine.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;

/** The parameters of a {@link Builtin}, after its input. */
record Signature(List<String> names, int required, int positional, boolean takesMore, boolean takesAnyName) {

    /**
     * Reads a list such as {@code "old new count?"}. A {@code ?} marks an optional one, {@code *} takes any number of
     * further values, {@code /} none, those after either must be named, and {@code **} takes any name.
     */
    static Signature parse(String text) {
        List<String> names = new ArrayList<>();
        List<String> words = text.isEmpty() ? List.of() : List.of(text.split(" "));
        int required = 0;
        int positional = -1;
        for (String word : words) {
            if (word.equals("*") || word.equals("/")) {
                positional = names.size();
            } else if (!word.equals("**")) {
                required += word.endsWith("?") ? 0 : 1;
                names.add(word.replace("?", ""));
            }
        }
        return new Signature(
                names, required, positional < 0 ? names.size() : positional, words.contains("*"), words.contains("**"));
    }

    void check(String title, int given, Set<String> named) {
        if (given > positional && !takesMore) {
            throw new InputException("too many arguments for " + title, usage());
        }
        for (String name : named) {
            int index = names.indexOf(name);
            if (index < 0 && !takesAnyName) {
                throw new InputException(Diagnostic.of("unknown argument \"" + name + "\" for " + title)
                        .suggesting(name, names, usage()));
            }
            if (index >= 0 && index < Math.min(given, positional)) {
                throw new InputException("argument \"" + name + "\" of " + title + " is given twice", "remove one");
            }
        }
        for (int index = given; index < required; index++) {
            if (!named.contains(names.get(index))) {
                throw new InputException(title + " needs the argument \"" + names.get(index) + "\"", usage());
            }
        }
    }

    private String usage() {
        return names.isEmpty()
                ? "it takes no named arguments" + (takesMore ? "" : ", nor any others")
                : "it takes: " + String.join(", ", names);
    }
}
