package org.woolyprovision.engine.inventory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.glob.Wildcard;

/** Ansible's patterns: all plain terms are joined, then the {@code &} terms intersect, then the {@code !} terms subtract. */
final class HostPatterns {
    static final List<String> LOCALHOST = List.of("localhost", "127.0.0.1", "::1");
    private static final Pattern TERM = Pattern.compile("(?:[^\\s:\\[\\]]++|\\[[^]]*+])++");
    private static final Pattern SUBSCRIPT = Pattern.compile("([^~].*)\\[(?:(-?\\d{1,9})|(\\d{1,9}):(\\d{0,9}))]");
    private static final Pattern HOSTLIST = Pattern.compile("[^~].*\\[(\\d+-\\d*]?|\\d+|0\\d+(:\\d*)?])");

    private final Set<String> hosts;
    private final Map<String, List<String>> groups;

    HostPatterns(Set<String> hosts, Map<String, List<String>> groups) {
        this.hosts = hosts;
        this.groups = groups;
    }

    List<String> match(String pattern) {
        List<String> terms = terms(pattern);
        List<String> plain =
                terms.stream().filter(term -> term.equals(bare(term))).toList();
        Set<String> matched = new LinkedHashSet<>();
        (plain.isEmpty() ? List.of(HostGraph.ALL) : plain).forEach(term -> matched.addAll(hostsOf(term)));
        for (String term : terms) {
            if (term.startsWith("&")) {
                matched.retainAll(new HashSet<>(hostsOf(bare(term))));
            } else if (term.startsWith("!")) {
                hostsOf(bare(term)).forEach(matched::remove);
            }
        }
        return List.copyOf(matched);
    }

    List<String> unmatched(String pattern) {
        return terms(pattern).stream()
                .map(HostPatterns::bare)
                .filter(term -> {
                    Matcher subscript = SUBSCRIPT.matcher(term);
                    String name = subscript.matches() ? subscript.group(1) : term;
                    return select(groups.keySet(), name).isEmpty()
                            && named(name).isEmpty();
                })
                .toList();
    }

    private List<String> terms(String pattern) {
        boolean oneName = hosts.contains(pattern) || LOCALHOST.contains(pattern);
        Stream<String> parts = pattern.contains(",") || oneName
                ? Arrays.stream(pattern.split(","))
                : TERM.matcher(pattern).results().map(MatchResult::group);
        List<String> terms =
                parts.map(String::strip).filter(term -> !term.isEmpty()).toList();
        if (terms.isEmpty() || terms.stream().anyMatch(term -> bare(term).isEmpty())) {
            // Ansible takes an empty pattern for every host, which an unset shell variable should never mean.
            throw new InputException(
                    "the host pattern \"" + pattern + "\" lacks a name", "name a host or a group, or write all");
        }
        if (terms.stream().map(HostPatterns::bare).anyMatch(HOSTLIST.asMatchPredicate())) {
            throw new InputException(
                    "the host pattern \"" + pattern + "\" holds a range of names, which patterns do not have",
                    "list the hosts with commas, or write gpu0* or ~gpu0[1-4]$; GROUP[0:3] is a group's first four hosts");
        }
        if (TERM.matcher(pattern).replaceAll("").matches("(?s).*[\\[\\]].*")) {
            throw new InputException(
                    "the host pattern \"" + pattern + "\" has a bracket with no partner", "close it or remove it");
        }
        return terms;
    }

    private static String bare(String term) {
        return term.startsWith("!") || term.startsWith("&") ? term.substring(1) : term;
    }

    private List<String> hostsOf(String term) {
        if (hosts.contains(term)) {
            return List.of(term);
        }
        Matcher subscript = SUBSCRIPT.matcher(term);
        if (!subscript.matches()) {
            return named(term);
        }
        List<String> all = named(subscript.group(1));
        if (all.isEmpty()) {
            return all;
        }
        if (subscript.group(2) == null) {
            int end = subscript.group(4).isEmpty()
                    ? all.size()
                    : Math.min(all.size(), Integer.parseInt(subscript.group(4)) + 1);
            return all.subList(Math.min(end, Integer.parseInt(subscript.group(3))), end);
        }
        int index = Integer.parseInt(subscript.group(2));
        if (index >= all.size() || index < -all.size()) {
            throw new InputException(
                    "the host pattern \"" + term + "\" picks no host",
                    "\"" + subscript.group(1) + "\" has " + all.size() + ", and the first is [0]");
        }
        return List.of(all.get(Math.floorMod(index, all.size())));
    }

    private List<String> named(String name) {
        List<String> found = new ArrayList<>();
        List<String> matchingGroups = select(groups.keySet(), name);
        matchingGroups.forEach(group -> found.addAll(groups.getOrDefault(group, List.of())));
        if (matchingGroups.isEmpty() || isWildcard(name) || name.contains(".")) {
            found.addAll(select(hosts, name));
        }
        if (found.isEmpty() && LOCALHOST.contains(name)) {
            found.add(hosts.stream().filter(LOCALHOST::contains).findFirst().orElse(name));
        }
        return found;
    }

    private static boolean isWildcard(String name) {
        return name.startsWith("~") || Wildcard.occursIn(name);
    }

    private static List<String> select(Set<String> names, String name) {
        if (!isWildcard(name)) {
            return names.contains(name) ? List.of(name) : List.of();
        }
        try {
            Pattern regex = name.startsWith("~") ? Pattern.compile(name.substring(1)) : null;
            return names.stream()
                    .filter(
                            regex == null
                                    ? Wildcard.of(name)
                                    : candidate -> regex.matcher(candidate).lookingAt())
                    .toList();
        } catch (PatternSyntaxException e) {
            throw new InputException(
                    "the host pattern \"" + name + "\" is not valid: " + e.getDescription(),
                    "after \"~\" comes a regular expression; without it, * ? and [abc] are wildcards");
        }
    }
}
