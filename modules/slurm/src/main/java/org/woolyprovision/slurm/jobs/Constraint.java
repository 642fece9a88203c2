package org.woolyprovision.slurm.jobs;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A job's {@code --constraint}. Slurm reads it from left to right, and gives neither operator precedence. */
public final class Constraint {
    private static final Pattern TOKEN = Pattern.compile("[&,|()\\[\\]]|[^&,|()\\[\\]]+");
    private static final Pattern COUNTED = Pattern.compile("(\\([^()]*\\)|[^&,|()\\[\\]*]+)\\*(\\d{1,9})");

    /** The value so far at one depth of brackets, and the operator that follows it. */
    private record Level(boolean value, boolean or) {
        static final Level START = new Level(true, false);

        Level and(boolean next) {
            return new Level(or ? value || next : value && next, false);
        }
    }

    private Constraint() {}

    /** Whether a node may be one of the job's. A term with a count asks for some such nodes, and bars no other. */
    public static boolean admits(String constraint, Set<String> features) {
        Deque<Level> outer = new ArrayDeque<>();
        Level level = Level.START;
        for (MatchResult token : TOKEN.matcher(COUNTED.matcher(constraint).replaceAll("*"))
                .results()
                .toList()) {
            switch (token.group()) {
                case "(", "[" -> {
                    outer.push(level);
                    level = Level.START;
                }
                case ")", "]" -> level = outer.isEmpty() ? level : outer.pop().and(level.value());
                case "&", ",", "|" ->
                    level = new Level(level.value(), token.group().equals("|"));
                default -> level = level.and(token.group().equals("*") || features.contains(token.group()));
            }
        }
        return level.value();
    }

    /** The terms such as {@code a100*2}, each with the number of nodes that must satisfy it. */
    static Map<String, Long> counts(String constraint) {
        Map<String, Long> counts = new LinkedHashMap<>();
        COUNTED.matcher(constraint)
                .results()
                .forEach(term -> counts.merge(term.group(1), Long.valueOf(term.group(2)), Math::max));
        return counts;
    }
}
