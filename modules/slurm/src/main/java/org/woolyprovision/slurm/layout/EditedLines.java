package org.woolyprovision.slurm.layout;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An edit in words for someone who makes it by hand, or in a template, where line numbers mean nothing. */
public final class EditedLines {
    private EditedLines() {}

    /** The lines that go, each after a minus, and then those that come, each after a plus. */
    public static String between(String before, String after) {
        return Stream.concat(
                        onlyIn(before, after).stream().map(line -> "- " + line),
                        onlyIn(after, before).stream().map(line -> "+ " + line))
                .collect(Collectors.joining("\n"));
    }

    private static List<String> onlyIn(String text, String other) {
        Map<String, Integer> left = new HashMap<>();
        other.lines().forEach(line -> left.merge(line, 1, Integer::sum));
        return text.lines()
                .filter(line -> left.merge(line, -1, Integer::sum) < 0 && !line.isBlank())
                .toList();
    }
}
