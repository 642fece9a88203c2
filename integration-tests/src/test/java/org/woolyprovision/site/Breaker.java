package org.woolyprovision.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.woolyprovision.lab.Lab;

/** Breaks runs from outside, through the scripts in the resource folder {@code crash}. */
record Breaker(Lab lab) {
    /** A test that takes minutes, and exists only where the environment asks for it. */
    static Stream<DynamicTest> onRequest(Consumer<String> test) {
        return Stream.ofNullable(System.getenv("WOOLY_BREAK_EVERY_CHANGE"))
                .filter(request -> !request.isEmpty())
                .map(request -> DynamicTest.dynamicTest(request, () -> test.accept(request)));
    }

    static Breaker on(Lab lab) {
        Breaker breaker = new Breaker(lab);
        Lab.HOSTS.parallelStream().forEach(host -> {
            for (String script : new String[] {"breaker.sh", "node.sh"}) {
                lab.exec(host, resource(script).getBytes(UTF_8), "install", "/dev/stdin", "/srv/" + script)
                        .expectExit(0);
            }
            breaker.run(host, "install_breaker");
        });
        return breaker;
    }

    static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Breaker.class.getResourceAsStream("crash/" + name))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Calls functions of {@code node.sh}, each with its words. */
    String run(String host, String... calls) {
        return lab.exec(host, "sh", "-efc", "/srv/node.sh " + String.join("; /srv/node.sh ", calls))
                .text();
    }

    /** The lines of a listing, by what they are about. */
    Map<String, String> state(String host, String listing) {
        return run(host, listing)
                .lines()
                .map(line -> line.split("\t", -1))
                .collect(Collectors.toMap(
                        fields -> fields[0],
                        fields -> fields.length > 1 ? fields[1].strip() : "",
                        (first, second) -> first,
                        TreeMap::new));
    }

    /** What {@code after} has added or changed, and as "gone" what it has lost. */
    static Map<String, String> difference(Map<String, String> before, Map<String, String> after) {
        Map<String, String> difference = new TreeMap<>(after);
        difference.entrySet().removeAll(new HashMap<>(before).entrySet());
        before.keySet().stream().filter(name -> !after.containsKey(name)).forEach(name -> difference.put(name, "gone"));
        return difference;
    }

    /** Both are differences from the start. A new folder gets its owner in a second step, so it does not count. */
    static void assertFilesAreOldOrNew(String when, Map<String, String> broken, Map<String, String> finished) {
        Map<String, String> files = new TreeMap<>(broken);
        files.entrySet()
                .removeIf(entry -> !entry.getKey().startsWith("/")
                        || entry.getKey().contains("/.wooly-provision-")
                        || entry.getValue().startsWith("d "));
        assertThat(difference(finished, files).entrySet())
                .as("files that are neither old nor new " + when)
                .allMatch(entry -> !files.containsKey(entry.getKey()));
    }
}
