package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.playbook.Pacing;

/**
 * The hosts of a play that go through it together.
 *
 * @param ofPlay all that the play names, within the limit
 * @param earlier the batches that have been through the play
 * @param mostFailures a percentage of {@code hosts}
 */
record Batch(List<String> hosts, List<String> ofPlay, List<PlayState> earlier, double mostFailures) {

    /** The batches that {@code order} and {@code serial} make of these hosts. */
    static List<List<String>> split(List<String> hosts, Pacing pacing, Scope scope) {
        List<String> ordered = ordered(
                hosts,
                pacing.order()
                        .flatMap(raw -> StepSettings.resolved(raw, scope))
                        .map(Values::text)
                        .orElse("inventory"));
        List<Integer> sizes = pacing.serial().flatMap(raw -> StepSettings.resolved(raw, scope)).stream()
                .flatMap(serial -> serial instanceof List<?> list ? list.stream() : Stream.of(serial))
                .map(size -> Pacing.batchSize(Values.text(size), hosts.size()))
                .toList();
        List<List<String>> batches = new ArrayList<>();
        for (int from = 0; from < ordered.size(); ) {
            int size = sizes.isEmpty() ? ordered.size() : sizes.get(Math.min(batches.size(), sizes.size() - 1));
            int to = from + Math.min(size, ordered.size() - from);
            batches.add(List.copyOf(ordered.subList(from, to)));
            from = to;
        }
        return batches;
    }

    private static List<String> ordered(List<String> hosts, String order) {
        List<String> ordered = new ArrayList<>(hosts);
        switch (order) {
            case "inventory" -> {}
            case "reverse_inventory" -> Collections.reverse(ordered);
            case "sorted" -> Collections.sort(ordered);
            case "reverse_sorted" -> ordered.sort(Comparator.reverseOrder());
            case "shuffle" -> Collections.shuffle(ordered);
            default ->
                throw new InputException(
                        "\"order\" cannot be \"" + order + "\"", "use " + String.join(" or ", Pacing.ORDERS));
        }
        return ordered;
    }
}
