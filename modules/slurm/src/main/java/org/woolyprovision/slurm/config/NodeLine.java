package org.woolyprovision.slurm.config;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.syntax.Entry;

/**
 * A line that defines nodes.
 *
 * @param addresses the values that go to the nodes by position, by key; a single value goes to all
 */
public record NodeLine(Definition definition, List<String> names, Map<String, List<String>> addresses) {
    private static final List<String> POSITIONAL = List.of("NodeAddr", "NodeHostname", "BcastAddr", "Port");
    private static final List<String> NO_SETTINGS = Stream.concat(POSITIONAL.stream(), Stream.of("Gres", "Feature"))
            .map(key -> key.toLowerCase(Locale.ROOT))
            .toList();

    static NodeLine of(Definition definition) {
        List<String> names = Hostlist.expand(definition.line().subject());
        Map<String, List<String>> addresses = new LinkedHashMap<>();
        for (String key : POSITIONAL) {
            definition.value(key).ifPresent(value -> {
                boolean bare = key.equals("Port") && !value.startsWith("[");
                List<String> values = Hostlist.expand(bare ? "[" + value + "]" : value);
                if (values.size() != 1 && values.size() != names.size()) {
                    throw new InputException(
                            key + " has " + values.size() + " values for " + names.size() + " nodes",
                            "give one for each node");
                }
                if (key.equals("Port") && !values.stream().allMatch(NodeLine::isPort)) {
                    throw new InputException("Port=" + value + " names no TCP port", "keep it between 1 and 65535");
                }
                addresses.put(key, values);
            });
        }
        return new NodeLine(definition, names, addresses);
    }

    private static boolean isPort(String text) {
        return text.matches("[0-9]{1,5}") && Integer.parseInt(text) > 0 && Integer.parseInt(text) <= 0xFFFF;
    }

    public boolean isAddress(Entry entry) {
        for (String key : POSITIONAL) {
            if (entry.is(key)) {
                return true;
            }
        }
        return false;
    }

    /** This line for some of its nodes only, each with the addresses that it had. */
    public NodeLine only(Predicate<String> kept) {
        return naming(members().filter(member -> kept.test(member.name())).toList());
    }

    /** This line with the nodes of others too, which must give the same kinds of address. */
    public NodeLine with(List<NodeLine> others) {
        return naming(Hostlist.sorted(
                Stream.concat(members(), others.stream().flatMap(NodeLine::members))
                        .toList(),
                Member::name));
    }

    private Stream<Member> members() {
        return IntStream.range(0, names.size()).mapToObj(position -> new Member(this, position));
    }

    private NodeLine naming(List<Member> members) {
        List<String> newNames = members.stream().map(Member::name).toList();
        Definition result = definition.with(
                "NodeName", Hostlist.compressLike(definition.line().subject(), newNames));
        Map<String, List<String>> newAddresses = new LinkedHashMap<>();
        for (Map.Entry<String, List<String>> old : addresses.entrySet()) {
            List<String> values =
                    members.stream().map(member -> member.address(old.getKey())).toList();
            boolean shared = old.getValue().size() == 1 && values.stream().allMatch(old.getValue()::contains);
            result = shared ? result : result.with(old.getKey(), Hostlist.compressInOrder(values));
            newAddresses.put(old.getKey(), shared ? old.getValue() : values);
        }
        return new NodeLine(result, newNames, newAddresses);
    }

    List<Node> nodes(Function<String, List<Gres>> gresParser) {
        Map<String, String> shared = definition.settings();
        List<Gres> gres = gresParser.apply(shared.getOrDefault("gres", ""));
        List<String> features = List.copyOf(CommaList.split(shared.getOrDefault("feature", "")));
        NO_SETTINGS.forEach(shared::remove);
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

    private record Member(NodeLine line, int position) {
        String name() {
            return line.names.get(position);
        }

        String address(String key) {
            List<String> values = Objects.requireNonNull(line.addresses.get(key));
            return values.get(values.size() == 1 ? 0 : position);
        }
    }
}
