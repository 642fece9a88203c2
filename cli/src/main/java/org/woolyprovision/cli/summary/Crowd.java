package org.woolyprovision.cli.summary;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Keeps what is said of many hosts short, where each has something a little different. It leaves a few hosts alone. */
public final class Crowd {

    private static final int MANY = 20;

    /** The groups to show, and how many others there are on which hosts. */
    public record Sample<T>(List<T> shown, int others, Set<String> otherHosts) {}

    private Crowd() {}

    /**
     * Writes {@code <host>} for the host's own name, in those items that many hosts then have in common.
     *
     * @param likeness equal for items that are told as one
     * @param reword applies a change to each of an item's texts
     */
    public static <T> List<T> nameless(
            List<T> items,
            Function<T, String> host,
            Function<T, Object> likeness,
            BiFunction<T, UnaryOperator<String>, T> reword) {
        if (items.size() <= MANY) {
            return items;
        }
        Map<Object, Long> before = count(items, likeness);
        List<T> reworded = items.stream()
                .map(item -> before.getOrDefault(likeness.apply(item), 0L) > 1
                        ? item
                        : reword.apply(item, text -> text.replace(host.apply(item), "<host>")))
                .toList();
        Map<Object, Long> after = count(reworded, likeness);
        return IntStream.range(0, items.size())
                .mapToObj(i ->
                        (after.getOrDefault(likeness.apply(reworded.get(i)), 0L) > MANY ? reworded : items).get(i))
                .toList();
    }

    private static <T> Map<Object, Long> count(List<T> items, Function<T, Object> likeness) {
        return items.stream().collect(Collectors.groupingBy(likeness, Collectors.counting()));
    }

    /** Takes the first hosts that differ as examples, with all the groups that they are in. */
    public static <T> Sample<T> sample(Collection<T> groups, Function<T, Collection<String>> hosts) {
        Set<String> examples = new HashSet<>();
        List<T> shown = new ArrayList<>();
        Set<String> otherHosts = new HashSet<>();
        for (T group : groups) {
            Collection<String> its = hosts.apply(group);
            if (its.stream().anyMatch(examples::contains) || its.size() > MANY) {
                shown.add(group);
            } else if (examples.size() < MANY) {
                examples.add(its.iterator().next());
                shown.add(group);
            } else {
                otherHosts.addAll(its);
            }
        }
        return new Sample<>(shown, groups.size() - shown.size(), otherHosts);
    }
}
