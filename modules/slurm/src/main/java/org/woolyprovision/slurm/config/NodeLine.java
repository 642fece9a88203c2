package org.woolyprovision.slurm.config;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.slurm.hostlist.Hostlist;

/**
 * A line that defines nodes.
 *
 * @param addresses the values that go to the nodes by position, by key; a single value goes to all
 */
public record NodeLine(Definition definition, List<String> names, Map<String, List<String>> addresses) {
    private static final List<String> POSITIONAL = List.of("NodeAddr", "NodeHostname", "BcastAddr", "Port");

    static NodeLine of(Definition definition) {
        List<String> names = Hostlist.expand(definition.line().subject());
        Map<String, List<String>> addresses = new LinkedHashMap<>();
        for (String key : POSITIONAL) {
            definition.value(key).ifPresent(value -> {
                boolean bare = key.equals("Port") && !value.startsWith("[");
                List<String> values = Hostlist.expand(bare ? "[" + value + "]" : value);
                if (values.size() != 1 && values.size() < names.size()) {
                    throw new InputException(
                            key + " has " + values.size() + " values for " + names.size() + " nodes",
                            "give one for each node");
                }
                addresses.put(key, values);
            });
        }
        return new NodeLine(definition, names, addresses);
    }

    public boolean hasAddressLists() {
        return addresses.values().stream().anyMatch(values -> values.size() > 1);
    }

    /** This line for some of its nodes only, each with the addresses that it had. */
    public Definition only(Predicate<String> kept) {
        List<Integer> positions = IntStream.range(0, names.size())
                .filter(position -> kept.test(names.get(position)))
                .boxed()
                .toList();
        Definition result = definition.with("NodeName", pick(names, positions));
        for (Map.Entry<String, List<String>> list : addresses.entrySet()) {
            if (list.getValue().size() > 1) {
                result = result.with(list.getKey(), pick(list.getValue(), positions));
            }
        }
        return result;
    }

    List<Node> nodes() {
        Map<String, String> shared = definition.settings();
        List<Gres> gres = Gres.parseList(shared.getOrDefault("gres", ""));
        List<String> features = List.copyOf(CommaList.split(shared.getOrDefault("feature", "")));
        Stream.concat(POSITIONAL.stream(), Stream.of("Gres", "Feature"))
                .forEach(key -> shared.remove(key.toLowerCase(Locale.ROOT)));
        Map<String, String> settings = Map.copyOf(shared);
        List<Node> nodes = new ArrayList<>();
        for (int position = 0; position < names.size(); position++) {
            Map<String, String> own = new HashMap<>();
            for (Map.Entry<String, List<String>> list : addresses.entrySet()) {
                own.put(list.getKey(), list.getValue().get(list.getValue().size() == 1 ? 0 : position));
            }
            nodes.add(new Node(names.get(position), gres, features, Map.copyOf(own), settings));
        }
        return nodes;
    }

    private static String pick(List<String> values, List<Integer> positions) {
        return Hostlist.compressInOrder(positions.stream().map(values::get).toList());
    }
}
