package org.woolyprovision.wooly.prolog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.slurm.cluster.LiveNode;
import org.woolyprovision.slurm.config.Node;

class GapsTest {
    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "gaps.csv", delimiter = '|')
    void noNodeIsLeftOpenToJobsWithoutTheProlog(String name, String state, String circumstances, String fate) {
        List<String> words = List.of(Objects.toString(circumstances, "").split(" "));
        List<String> nodes = words.contains("two") ? List.of("m", "n") : List.of("n");
        Function<String, List<String>> that = word -> words.contains(word) ? nodes : List.of();
        Map<String, Node> defined = new HashMap<>();
        Map<String, LiveNode> live = new HashMap<>(Map.of("ok", live("ok", "IDLE")));
        for (String node : nodes) {
            if (state.startsWith("file:")) {
                defined.put(node, new Node(node, List.of(), List.of(), Map.of(), Map.of("state", state.substring(5))));
            } else {
                live.put(node, live(node, state));
            }
        }
        Map<String, String> hosts = new HashMap<>(Map.of("ok", ""));
        that.apply("listed").forEach(node -> hosts.put(node, ""));
        Coverage coverage = new Coverage(
                new HostPath("/ours"),
                new Listing(hosts, Map.of()),
                Stream.concat(Stream.of("ok"), that.apply("covered").stream()).toList(),
                that.apply("lacking"),
                that.apply("lost"),
                words.contains("copies"),
                words.contains("shared"),
                words.contains("allow"),
                10);

        Gaps gaps = new Gaps(
                coverage,
                Roster.of(defined, live, coverage.listing()),
                Set.copyOf(that.apply("known")),
                Set.copyOf(that.apply("held")),
                words.contains("named"));

        if (fate.contains(":")) {
            assertThat(gaps.obstacle().orElse("")).contains("  " + fate);
        } else {
            assertThat(gaps.obstacle()).isEmpty();
            assertThat(List.copyOf(gaps.toHold())).isEqualTo(fate.equals("hold") ? nodes : List.of());
            assertThat(List.copyOf(gaps.excused())).isEqualTo(fate.equals("excuse") ? nodes : List.of());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "a, '', '', a",
        "A.site.example, '', '', a",
        "rack1, '', '', b",
        "x, 192.0.2.2, '', b",
        "x, rack1.site.example, '', b",
        "a, 192.0.2.2, '', b",
        "a, 192.0.2.2, c, c",
        "a, 192.0.2.9, '', a",
        "x, 192.0.2.9, '',",
        "x, 127.0.0.1, '',"
    })
    void aHostIsMatchedByWhatItSaidThenByItsAddressThenByItsName(
            String host, String address, String asked, String node) {
        Map<String, Node> defined = Map.of(
                "a", node("a", Map.of("NodeAddr", "127.0.0.1")),
                "b", node("b", Map.of("NodeAddr", "192.0.2.2", "NodeHostname", "rack1.site.example")),
                "c", node("c", Map.of("NodeAddr", "127.0.0.1")));

        Roster roster = Roster.of(defined, Map.of(), new Listing(Map.of(host, address), Map.of(host, asked)));

        assertThat(Optional.ofNullable(roster.nodeOf().get(host))).isEqualTo(Optional.ofNullable(node));
    }

    private static Node node(String name, Map<String, String> addresses) {
        return new Node(name, List.of(), List.of(), addresses, Map.of());
    }

    private static LiveNode live(String name, String state) {
        return new LiveNode(name, List.of(state.split("\\+")), "", true, 1, 1, List.of(), Map.of(), Map.of(), Map.of());
    }
}
