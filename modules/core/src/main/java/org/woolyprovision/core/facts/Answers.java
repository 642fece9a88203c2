package org.woolyprovision.core.facts;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * What {@code system-facts.sh} printed.
 *
 * @param sections the text of each file by its path, and of each other answer by its name
 */
record Answers(Map<String, String> sections, List<LocalFact> localFacts, Map<String, String> environment) {
    private static final Pattern HEADING = Pattern.compile("(?m)^==> (.*) <==$");

    record LocalFact(String path, String status, String text) {}

    static Answers parse(String output) {
        Iterator<String> parts = List.of(output.split("\0", -1)).iterator();
        String text = parts.next();
        Map<String, String> sections = new LinkedHashMap<>();
        List<MatchResult> headings = HEADING.matcher(text).results().toList();
        for (int i = 0; i < headings.size(); i++) {
            int end = i + 1 < headings.size() ? headings.get(i + 1).start() : text.length();
            sections.put(
                    headings.get(i).group(1),
                    text.substring(headings.get(i).end(), end).strip());
        }
        List<LocalFact> local = new ArrayList<>();
        for (String path = next(parts); !path.isEmpty(); path = next(parts)) {
            local.add(new LocalFact(path, next(parts), next(parts)));
        }
        Map<String, String> environment = new TreeMap<>();
        parts.forEachRemaining(entry -> {
            String[] pair = entry.split("=", 2);
            if (pair.length == 2) {
                environment.put(pair[0], pair[1]);
            }
        });
        return new Answers(sections, local, environment);
    }

    private static String next(Iterator<String> parts) {
        return parts.hasNext() ? parts.next() : "";
    }

    /** Empty if it is missing. */
    String text(String name) {
        return sections.getOrDefault(name, "");
    }

    Optional<String> find(String name) {
        return Optional.of(text(name)).filter(text -> !text.isEmpty());
    }

    /** The words of each line. */
    List<List<String>> rows(String name) {
        return text(name)
                .lines()
                .filter(line -> !line.isBlank())
                .map(line -> List.of(line.strip().split("\\s+")))
                .toList();
    }

    /** Lines of a name and a value, without the quotes around the value. */
    Map<String, String> pairs(String name, String separator) {
        Map<String, String> pairs = new LinkedHashMap<>();
        text(name)
                .lines()
                .map(line -> line.split(separator, 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> pairs.put(pair[0].strip(), pair[1].strip().replaceAll("^[\"']|[\"']$", "")));
        return pairs;
    }

    boolean has(String path) {
        return text("present").lines().anyMatch(path::equals);
    }

    /** The last name in the target of each link that the section lists. */
    Map<String, String> links(String name) {
        Map<String, String> links = new LinkedHashMap<>();
        pairs(name, " -> ")
                .forEach((path, target) -> links.put(path.replaceAll("^'|'$", ""), target.replaceFirst(".*/", "")));
        return links;
    }

    static Optional<Long> number(String text) {
        return text.matches("-?\\d{1,18}") ? Optional.of(Long.parseLong(text)) : Optional.empty();
    }
}
