package org.woolyprovision.core.facts;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Interfaces, their addresses, and the default routes. A host without {@code ip} has none of these facts. */
final class Network {
    private static final String DEVICES = "/sys/class/net/";
    private static final Pattern DEVICE = Pattern.compile(DEVICES + "([^/]+)/mtu");
    private static final Map<String, String> TYPES =
            Map.of("1", "ether", "32", "infiniband", "512", "ppp", "772", "loopback", "65534", "tunnel");
    private static final int PROMISCUOUS = 0x100;

    private final Answers answers;
    private final Map<String, Map<String, Object>> interfaces = new LinkedHashMap<>();
    private final List<String> all4 = new ArrayList<>();
    private final List<String> all6 = new ArrayList<>();
    private final Map<String, Object> default4;
    private final Map<String, Object> default6;

    private Network(Answers answers) {
        this.answers = answers;
        this.default4 = route(answers.rows("route4"));
        this.default6 = route(answers.rows("route6"));
    }

    static Map<String, Object> facts(Answers answers) {
        return answers.sections().containsKey("addresses") ? new Network(answers).gather() : Map.of();
    }

    private Map<String, Object> gather() {
        answers.sections().keySet().stream()
                .map(DEVICE::matcher)
                .filter(Matcher::matches)
                .forEach(path -> interfaces.put(path.group(1), device(path.group(1))));
        for (String line : answers.text("addresses").lines().toList()) {
            List<String> words = List.of(line.replaceFirst("\\\\.*", "").split("\\s+"));
            if (words.size() > 3 && words.get(2).equals("inet")) {
                addVersion4(words);
            } else if (words.size() > 3 && words.get(2).equals("inet6")) {
                addVersion6(words);
            }
        }
        Map<String, Object> facts = new HashMap<>();
        interfaces.forEach((name, device) -> facts.put(name.replace(':', '_'), device));
        facts.put(
                "interfaces",
                interfaces.keySet().stream().map(name -> name.replace(':', '_')).toList());
        facts.put("default_ipv4", default4);
        facts.put("default_ipv6", default6);
        facts.put("all_ipv4_addresses", all4);
        facts.put("all_ipv6_addresses", all6);
        return facts;
    }

    private static Map<String, Object> route(List<List<String>> rows) {
        Map<String, Object> route = new TreeMap<>();
        Map.of("dev", "interface", "src", "address", "via", "gateway")
                .forEach((word, key) -> rows.stream()
                        .findFirst()
                        .filter(row -> row.get(0).matches("\\d.*"))
                        .flatMap(row -> after(word, row))
                        .ifPresent(value -> route.put(key, value)));
        return route;
    }

    private static Optional<String> after(String word, List<String> words) {
        return words.stream().dropWhile(each -> !each.equals(word)).skip(1).findFirst();
    }

    private Map<String, Object> device(String name) {
        String folder = DEVICES + name + "/";
        Function<String, Optional<String>> file = path -> answers.find(folder + path);
        Map<String, Object> device = new TreeMap<>();
        device.put("device", name);
        file.apply("address")
                .filter(address -> !address.equals("00:00:00:00:00:00"))
                .ifPresent(address -> device.put("macaddress", address));
        for (String key : List.of("mtu", "speed")) {
            file.apply(key).flatMap(Answers::number).ifPresent(number -> device.put(key, number));
        }
        file.apply("operstate").ifPresent(state -> device.put("active", !state.equals("down")));
        file.apply("type").ifPresent(type -> device.put("type", TYPES.getOrDefault(type, "unknown")));
        file.apply("flags").ifPresent(flags -> device.put("promisc", (Long.decode(flags) & PROMISCUOUS) != 0));
        file.apply("bonding_slave/perm_hwaddr").ifPresent(address -> device.put("perm_macaddress", address));
        Map<String, String> hardware = answers.pairs(folder + "device/uevent", "=");
        Map.of("DRIVER", "module", "PCI_SLOT_NAME", "pciid")
                .forEach((key, fact) ->
                        Optional.ofNullable(hardware.get(key)).ifPresent(value -> device.put(fact, value)));
        file.apply("bridge/bridge_id").ifPresent(id -> {
            device.put("type", "bridge");
            device.put("id", id);
            device.put("stp", answers.text(folder + "bridge/stp_state").equals("1"));
            device.put(
                    "interfaces",
                    answers.text("present")
                            .lines()
                            .filter(path -> path.startsWith(folder + "brif/"))
                            .map(path -> path.replaceFirst(".*/", ""))
                            .toList());
        });
        if (file.apply("bonding/mode").isPresent()) {
            device.put("type", "bonding");
            device.put(
                    "slaves",
                    answers.rows(folder + "bonding/slaves").stream()
                            .flatMap(List::stream)
                            .toList());
            for (String key : List.of("mode", "miimon", "lacp_rate", "primary")) {
                file.apply("bonding/" + key).ifPresent(value -> device.put(key, value.replaceFirst(" .*", "")));
            }
        }
        return device;
    }

    private void addVersion4(List<String> words) {
        String[] parts = words.get(3).split("/", 2);
        String prefix = parts.length == 2 ? parts[1] : "32";
        long mask = 0xFFFFFFFFL << (32 - Integer.parseInt(prefix));
        long bits =
                Stream.of(parts[0].split("\\.")).mapToLong(Long::parseLong).reduce(0, (high, low) -> high << 8 | low);
        Map<String, Object> address = new TreeMap<>(Map.of(
                "address", parts[0],
                "broadcast", after("brd", words).orElse(""),
                "netmask", dotted(mask),
                "network", dotted(bits & mask),
                "prefix", prefix));
        String label = words.get(words.size() - 1);
        boolean secondary = words.contains("secondary");
        if (secondary || named(label).containsKey("ipv4")) {
            Stream.of(label, words.get(1)).distinct().forEach(name -> append(named(name), "ipv4_secondaries", address));
        } else {
            named(label).put("ipv4", address);
        }
        if (parts[0].equals(default4.get("address"))) {
            describe(default4, address, words.get(1));
            default4.put("alias", label);
        }
        if (!parts[0].startsWith("127.")) {
            all4.add(parts[0]);
        }
    }

    private void addVersion6(List<String> words) {
        String text = words.get(3).replaceFirst("/.*", "");
        Map<String, Object> address = new TreeMap<>(Map.of(
                "address", text,
                "prefix", after("peer", words).orElse(words.get(3)).replaceFirst(".*/", ""),
                "scope", after("scope", words).orElse("")));
        append(named(words.get(1)), "ipv6", address);
        if (text.equals(default6.get("address"))) {
            describe(default6, address, words.get(1));
        }
        if (!text.equals("::1")) {
            all6.add(text);
        }
    }

    private void describe(Map<String, Object> route, Map<String, Object> address, String device) {
        route.putAll(address);
        route.put("macaddress", answers.text(DEVICES + device + "/address"));
        route.put("mtu", named(device).getOrDefault("mtu", 0L));
        route.put("type", named(device).getOrDefault("type", "unknown"));
    }

    private Map<String, Object> named(String name) {
        return interfaces.computeIfAbsent(name, key -> new TreeMap<>());
    }

    private static void append(Map<String, Object> device, String key, Object item) {
        List<Object> items = new ArrayList<>((List<?>) device.getOrDefault(key, List.of()));
        items.add(item);
        device.put(key, items);
    }

    private static String dotted(long bits) {
        return IntStream.of(24, 16, 8, 0)
                .mapToObj(shift -> String.valueOf(bits >> shift & 0xFF))
                .collect(Collectors.joining("."));
    }
}
