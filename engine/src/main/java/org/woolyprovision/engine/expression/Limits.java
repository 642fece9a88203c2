package org.woolyprovision.engine.expression;

import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;

/** Turns a slip such as {@code range(10**12)} into an error, before it takes all memory or never ends. */
public final class Limits {
    private static final long ITEMS = 1_000_000;
    private static final long CHARACTERS = 16_000_000;
    private static final long ITERATIONS = 10_000_000;

    private static final int DEPTH = 150;

    private Limits() {}

    public static int items(double count) {
        return check(count, ITEMS, "a list of more than %d items");
    }

    public static int characters(double count) {
        return check(count, CHARACTERS, "a string of more than %d characters");
    }

    /** As {@code Collectors.joining}, but it stops at the limit. */
    static String join(Stream<String> pieces, String separator) {
        StringJoiner joined = new StringJoiner(separator);
        pieces.forEachOrdered(piece -> characters(joined.add(piece).length()));
        return joined.toString();
    }

    /** For what the other limits do not see, such as many values that are each below them. */
    public static InputException outOfMemory() {
        return new InputException(
                "this needs more memory than there is",
                "check the numbers that go into it, or raise -Xmx in WOOLY_PROVISION_JAVA_OPTIONS");
    }

    static void checkIterations(long count) {
        check((double) count, ITERATIONS, "more than %d rounds of loops");
    }

    static void checkDepth(int depth) {
        if (depth > DEPTH) {
            throw new InputException(
                    "macros, loops or templates use each other more than " + DEPTH + " levels deep",
                    "check that the recursion has an end");
        }
    }

    private static int check(double count, long limit, String what) {
        if (count > (double) limit) {
            throw new InputException(
                    "this makes " + String.format(Locale.ROOT, what, limit), "check the numbers that go into it");
        }
        return (int) Math.max(0, count);
    }
}
