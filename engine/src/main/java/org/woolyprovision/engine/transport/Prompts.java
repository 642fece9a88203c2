package org.woolyprovision.engine.transport;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Asks the person at the terminal for secrets, one question at a time. Outlasts a run, so that none is asked twice. */
public final class Prompts {
    /** For a run that nobody watches. */
    public static final Prompts NONE = new Prompts(Optional.empty());

    private static final int TRIES = 3;

    private final Optional<Function<String, Optional<String>>> terminal;
    private final Map<String, Optional<String>> passphrases = new HashMap<>();

    private Prompts(Optional<Function<String, Optional<String>>> terminal) {
        this.terminal = terminal;
    }

    /** The function shows a question and returns the answer, or nothing at the end of input. */
    public static Prompts on(Function<String, Optional<String>> terminal) {
        return new Prompts(Optional.of(terminal));
    }

    public boolean areAnswered() {
        return terminal.isPresent();
    }

    /** A question may come from a host, so it loses its control characters. */
    public synchronized Optional<String> ask(String question) {
        return terminal.flatMap(person -> person.apply(question.replaceAll("[\\p{Cc}\\p{Cf}&&[^\\n]]", "")));
    }

    /** What {@code open} makes of a key's passphrase. An empty answer, or three wrong ones, give the key up. */
    public synchronized <T> Optional<T> unlock(String key, Function<String, Optional<T>> open) {
        Optional<String> known = passphrases.get(key);
        if (known != null || terminal.isEmpty()) {
            return known == null ? Optional.empty() : known.flatMap(open);
        }
        passphrases.put(key, Optional.empty());
        for (int tried = 0; tried < TRIES; tried++) {
            Optional<String> answer = ask((tried == 0 ? "" : "That was not it. ") + "Passphrase for " + key + ": ")
                    .filter(text -> !text.isEmpty());
            Optional<T> opened = answer.flatMap(open);
            if (answer.isEmpty() || opened.isPresent()) {
                passphrases.put(key, answer);
                return opened;
            }
        }
        return Optional.empty();
    }
}
