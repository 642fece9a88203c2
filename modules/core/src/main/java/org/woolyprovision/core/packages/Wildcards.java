package org.woolyprovision.core.packages;

import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.woolyprovision.engine.plan.TaskFailure;

/** The shell's patterns, as both package managers have them in names and versions. */
final class Wildcards {
    private static final Pattern PART = Pattern.compile("\\[(!?)([^\\]]+)]|.");

    private Wildcards() {}

    static boolean occurIn(String text) {
        return text.matches(".*[*?\\[].*");
    }

    static Predicate<String> matching(String pattern) {
        if (!occurIn(pattern)) {
            return pattern::equals;
        }
        String regex = PART.matcher(pattern).results().map(Wildcards::regex).collect(Collectors.joining());
        try {
            return Pattern.compile(regex).asMatchPredicate();
        } catch (PatternSyntaxException e) {
            throw new TaskFailure("the pattern " + pattern + " has a range that runs backwards; correct it", e);
        }
    }

    private static String regex(MatchResult part) {
        if (part.group(2) != null) {
            return (part.group(1).isEmpty() ? "[" : "[^") + part.group(2).replaceAll("[^\\w-]", "\\\\$0") + "]";
        }
        return switch (part.group()) {
            case "*" -> ".*";
            case "?" -> ".";
            default -> Pattern.quote(part.group());
        };
    }
}
