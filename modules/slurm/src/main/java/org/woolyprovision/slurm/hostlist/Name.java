package org.woolyprovision.slurm.hostlist;

import java.util.Comparator;

/** A host name, cut round its last number; {@code digits} is empty if it has none that can go in a bracket. */
record Name(String prefix, String digits, String suffix) {
    static final Comparator<Name> ORDER = Comparator.comparing(Name::prefix)
            .thenComparing(Name::suffix)
            .thenComparingInt(name -> name.digits().length())
            .thenComparing(Name::digits);

    private static final int MOST_DIGITS = 18;

    /** Only a number that ends the name counts. */
    static Name of(String name) {
        return cut(name, name.length());
    }

    static Name withSuffix(String name) {
        int end = name.length();
        while (end > 0 && !isDigit(name.charAt(end - 1))) {
            end--;
        }
        return cut(name, end);
    }

    boolean sharesBracketWith(Name other) {
        return !digits.isEmpty()
                && !other.digits.isEmpty()
                && prefix.equals(other.prefix)
                && suffix.equals(other.suffix);
    }

    private static Name cut(String name, int end) {
        int start = end;
        while (start > 0 && isDigit(name.charAt(start - 1))) {
            start--;
        }
        return start == end || end - start > MOST_DIGITS
                ? new Name(name, "", "")
                : new Name(name.substring(0, start), name.substring(start, end), name.substring(end));
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }
}
