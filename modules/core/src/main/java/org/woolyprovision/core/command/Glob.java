package org.woolyprovision.core.command;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;

/** Asks whether anything matches a path with {@code *}, {@code ?} or {@code [...]}, planned files included. */
final class Glob {
    private static final Pattern PIECE = Pattern.compile("(?s)\\[(!?)(]?[^]]*)(?<![\\[!])]|.");
    private static final Pattern MAGIC = Pattern.compile("[*?\\[]");

    private Glob() {}

    static boolean isPattern(HostPath path) {
        return MAGIC.matcher(path.text()).find();
    }

    static boolean matchesAnything(HostPath pattern, HostView host) {
        return !matches(pattern, host).isEmpty();
    }

    private static List<HostPath> matches(HostPath pattern, HostView host) {
        if (!isPattern(pattern)) {
            return host.stat(pattern).exists() ? List.of(pattern) : List.of();
        }
        Predicate<String> wanted = names(pattern.name());
        return matches(pattern.parent().orElseThrow(), host).stream()
                .filter(folder -> host.follow(folder).kind() == FileState.Kind.DIRECTORY)
                .flatMap(folder -> host.list(folder).stream().filter(wanted).map(folder::resolve))
                .toList();
    }

    private static Predicate<String> names(String glob) {
        String regex = PIECE.matcher(glob).replaceAll(piece -> Matcher.quoteReplacement(translate(piece)));
        try {
            return Pattern.compile((glob.startsWith(".") ? "" : "(?!\\.)") + regex, Pattern.DOTALL)
                    .asMatchPredicate();
        } catch (PatternSyntaxException e) {
            throw new InputException("the pattern " + glob + " has a range that runs backwards", "write it as [a-z]");
        }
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
