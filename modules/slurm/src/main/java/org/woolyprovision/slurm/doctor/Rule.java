package org.woolyprovision.slurm.doctor;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One kind of fault. The manual's list is made from these.
 *
 * @param id never changes, since users silence it by that
 * @param finds what it looks for
 * @param effect what users will experience
 * @param <E> the evidence that it needs
 */
public record Rule<E>(
        String id, Severity severity, String finds, String effect, Function<E, Stream<Observation>> check) {

    public static <E> Rule<E> error(String id, String finds, String effect, Function<E, Stream<Observation>> check) {
        return new Rule<>(id, Severity.ERROR, finds, effect, check);
    }

    public static <E> Rule<E> warning(String id, String finds, String effect, Function<E, Stream<Observation>> check) {
        return new Rule<>(id, Severity.WARNING, finds, effect, check);
    }

    public static <E> Rule<E> note(String id, String finds, String effect, Function<E, Stream<Observation>> check) {
        return new Rule<>(id, Severity.NOTE, finds, effect, check);
    }

    /** The same rule for evidence that holds this one's. */
    public <W> Rule<W> within(Function<W, E> part) {
        return new Rule<>(id, severity, finds, effect, part.andThen(check));
    }

    /** The same rule for each of many. */
    public <W> Rule<W> forEach(Function<W, Stream<E>> parts) {
        return new Rule<>(
                id, severity, finds, effect, whole -> parts.apply(whole).flatMap(check));
    }

    /** Ends a warning that {@code doctor} would give too. */
    public String tag() {
        return " [" + id + "]";
    }

    /** What is seen alike on many nodes is one finding. */
    public List<Finding> examine(E evidence) {
        Map<Observation, Set<String>> nodes = new LinkedHashMap<>();
        check.apply(evidence)
                .forEach(seen -> nodes.computeIfAbsent(seen.on(Set.of()), key -> new TreeSet<>())
                        .addAll(seen.nodes()));
        return nodes.entrySet().stream()
                .map(each -> finding(each.getKey(), each.getValue()))
                .toList();
    }

    private Finding finding(Observation seen, Set<String> nodes) {
        boolean certain = seen.doubt().isEmpty();
        return new Finding(
                id,
                certain || severity == Severity.NOTE ? severity : Severity.WARNING,
                seen.summary() + (certain ? "" : ", unless " + seen.doubt()),
                seen.place(),
                nodes,
                effect,
                seen.fix());
    }
}
