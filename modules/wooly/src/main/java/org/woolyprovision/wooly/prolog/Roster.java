package org.woolyprovision.wooly.prolog;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.woolyprovision.slurm.cluster.LiveNode;
import org.woolyprovision.slurm.config.Node;

/**
 * Slurm's nodes beside the inventory.
 *
 * @param availabilities of every node, in the files or dynamic
 * @param nodeOf the node of each host of the inventory that is known to be one
 * @param comeAnew the nodes that may be made from an image each time that they start
 */
record Roster(Map<String, Availability> availabilities, Map<String, String> nodeOf, Set<String> comeAnew) {

    static Roster of(Map<String, Node> defined, Map<String, LiveNode> live, Listing listing) {
        Map<String, Availability> availabilities = new TreeMap<>();
        defined.forEach((name, node) -> availabilities.put(
                name, Availability.ofHidden(Optional.ofNullable(node.settings().get("state")))));
        Set<String> comeAnew = new TreeSet<>();
        live.forEach((name, node) -> {
            availabilities.put(name, Availability.of(node));
            if (Availability.comesAnew(node)) {
                comeAnew.add(name);
            }
        });
        Map<String, String> byAlias = aliases(defined);
        availabilities.keySet().forEach(name -> byAlias.put(name.toLowerCase(Locale.ROOT), name));
        Map<String, String> nodeOf = new LinkedHashMap<>();
        // The address says which machine a host is, and so outranks a name that an admin is free to choose.
        listing.addresses()
                .forEach((host, address) -> Optional.ofNullable(listing.asked().get(host))
                        .filter(availabilities::containsKey)
                        .or(() -> Stream.of(address, host)
                                .flatMap(Roster::spellings)
                                .flatMap(alias -> Stream.ofNullable(byAlias.get(alias)))
                                .findFirst())
                        .ifPresent(node -> nodeOf.put(host, node)));
        return new Roster(availabilities, nodeOf, comeAnew);
    }

    /** An address or a host name that several nodes have tells nothing. */
    private static Map<String, String> aliases(Map<String, Node> defined) {
        Map<String, String> byAlias = new HashMap<>();
        Set<String> ambiguous = new HashSet<>();
        defined.forEach((name, node) -> Stream.of("NodeHostname", "NodeAddr")
                .flatMap(key -> Stream.ofNullable(node.addresses().get(key)))
                .flatMap(Roster::spellings)
                .forEach(alias -> {
                    if (!byAlias.computeIfAbsent(alias, key -> name).equals(name)) {
                        ambiguous.add(alias);
                    }
                }));
        byAlias.keySet().removeAll(ambiguous);
        return byAlias;
    }

    private static Stream<String> spellings(String name) {
        String whole = name.toLowerCase(Locale.ROOT);
        return whole.matches("[0-9.]*|.*:.*") ? Stream.of(whole) : Stream.of(whole, whole.replaceFirst("\\..*", ""));
    }
}
