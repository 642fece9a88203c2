package org.woolyprovision.engine.expression;

import java.util.Locale;
import org.woolyprovision.engine.diagnostic.InputException;

/** Turns a slip such as {@code range(10**12)} into an error, before it takes all memory or never ends. */
final class Limits {
    private static final long ITEMS = 1_000_000;
    private static final long CHARACTERS = 64_000_000;
    private static final long ITERATIONS = 10_000_000;

    private static final int DEPTH = 150;

    private Limits() {}

    static int items(double count) {
        return check(count, ITEMS, "a list of more than %d items");
    }

    static int characters(double count) {
        return check(count, CHARACTERS, "a string of more than %d characters");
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
