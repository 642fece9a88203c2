package org.woolyprovision.core.packages;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.engine.plan.HostView;

/**
 * What apt's lists hold of one package.
 *
 * @param candidate the version that apt would choose
 * @param versions newest first, each with the repositories that have it; the installed one may have none
 */
record AptOffer(Optional<String> candidate, Map<String, List<String>> versions) {
    static final AptOffer NONE = new AptOffer(Optional.empty(), Map.of());

    private static final Pattern CANDIDATE = Pattern.compile("(?m)^  Candidate: ([^(\\s]+)$");
    private static final Pattern VERSION = Pattern.compile("(?m)^ (?:\\*\\*\\*|   ) (\\S+) -?\\d+.*\n((?: {6,}.*\n)*)");

    static Map<String, AptOffer> of(Collection<String> names, Optional<String> release, HostView host) {
        if (names.isEmpty()) {
            return Map.of();
        }
        String[] words = Stream.of(
                        release.stream().map(name -> "--target-release=" + name),
                        Stream.of("policy", "--"),
                        names.stream())
                .flatMap(Function.identity())
                .toArray(String[]::new);
        return parse(Answer.text(Dpkg.query(words), "read apt's lists", host));
    }

    static Map<String, AptOffer> parse(String policy) {
        Map<String, AptOffer> offers = new HashMap<>();
        for (String block : policy.split("(?m)^(?=\\S+:$)", -1)) {
            Map<String, List<String>> versions = new LinkedHashMap<>();
            VERSION.matcher(block)
                    .results()
                    .forEach(version -> versions.putIfAbsent(
                            version.group(1),
                            version.group(2)
                                    .lines()
                                    .map(line -> line.strip().replaceFirst("^\\S+ ", ""))
                                    .filter(source -> !source.startsWith("/"))
                                    .toList()));
            offers.put(
                    block.replaceFirst("(?s):\n.*", ""),
                    new AptOffer(
                            CANDIDATE
                                    .matcher(block)
                                    .results()
                                    .map(line -> line.group(1))
                                    .findFirst(),
                            versions));
        }
        return offers;
    }

    List<String> sources(String version) {
        return versions.getOrDefault(version, List.of());
    }
}
