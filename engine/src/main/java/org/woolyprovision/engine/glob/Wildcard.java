package org.woolyprovision.engine.glob;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.woolyprovision.engine.diagnostic.InputException;

/** Patterns with {@code *}, {@code ?} and {@code [...]}, in which a slash is like any other character. */
public final class Wildcard {
    private static final Pattern PIECE = Pattern.compile("(?s)\\[(!?)(]?[^]]*)(?<![\\[!])]|.");

    private Wildcard() {}

    public static Predicate<String> of(String glob) {
        if (!occursIn(glob)) {
            return glob::equals;
        }
        String regex = PIECE.matcher(glob).replaceAll(piece -> Matcher.quoteReplacement(translate(piece)));
        try {
            return Pattern.compile(regex, Pattern.DOTALL).asMatchPredicate();
        } catch (PatternSyntaxException e) {
            throw new InputException("the pattern " + glob + " has a range that runs backwards", "write it as [a-z]");
        }
    }

    /** As a shell matches a file's name: one that starts with a dot only if the pattern does too. */
    public static Predicate<String> ofFileName(String glob) {
        return of(glob).and(name -> glob.startsWith(".") || !name.startsWith("."));
    }

    public static boolean occursIn(String text) {
        return text.matches("(?s).*[*?\\[].*");
    }

    public static Predicate<String> anyOf(List<String> globs) {
        return globs.stream().map(Wildcard::of).reduce(name -> false, Predicate::or);
    }

    private static String translate(MatchResult piece) {
        if (piece.group(2) != null) {
            return "[" + piece.group(1).replace('!', '^') + piece.group(2).replaceAll("[\\[\\]\\\\^&]", "\\\\$0") + "]";
        }
        return switch (piece.group()) {
            case "*" -> ".*";
            case "?" -> ".";
            default -> Pattern.quote(piece.group());
        };
    }
}
