package org.woolyprovision.core.file;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.PythonRegex;

/** Python's regular expressions as arguments, and run over a file's text. */
final class Regexes {
    private static final long DEEP_STACK = 512L << 20;

    private Regexes() {}

    /** Refuses with {@link IllegalArgumentException}. */
    static PythonRegex compile(String python) {
        try {
            return PythonRegex.of(python);
        } catch (InputException e) {
            throw new IllegalArgumentException(e.diagnostics().get(0).summary(), e);
        }
    }

    /** Java's matcher takes stack for each repeat of a group. */
    static <T> T guarded(Supplier<T> matching) {
        try {
            return matching.get();
        } catch (StackOverflowError e) {
            return withDeepStack(matching);
        }
    }

    private static <T> T withDeepStack(Supplier<T> matching) {
        try {
            return CompletableFuture.supplyAsync(
                            matching, work -> new Thread(null, work, "deep match", DEEP_STACK).start())
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof RuntimeException cause) {
                throw cause;
            }
            throw new InputException(
                    "the regular expression repeats a group too often on this file's text",
                    "repeat a set of characters instead, as in [ab]* for (a|b)*");
        }
    }
}
