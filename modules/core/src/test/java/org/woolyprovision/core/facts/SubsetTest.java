package org.woolyprovision.core.facts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.engine.expression.Json;

/** Each case of {@code hosts.txt} has a name and subsets, a line of JSON with some facts, and an invented host's answers. */
class SubsetTest {
    static Stream<Arguments> hosts() throws IOException {
        try (InputStream table = SubsetTest.class.getResourceAsStream("hosts.txt")) {
            return Stream.of(new String(table.readAllBytes(), UTF_8).split("(?m)^=== "))
                    .skip(1)
                    .map(text -> Arguments.of((Object[]) text.split(" \\| |\n", 4)));
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("hosts")
    void aHostsAnswersGiveAnsiblesFacts(String name, String subsets, String expected, String answers) {
        Map<Object, Object> facts = new HashMap<>();
        for (String subset : subsets.split(" ")) {
            facts.putAll(Subset.valueOf(subset.toUpperCase(Locale.ROOT)).facts(Answers.parse(answers)));
        }
        assertThat(facts).containsAllEntriesOf((Map<?, ?>) Json.read(expected));
    }

    @Test
    void aSubsetThatIsNamedIsGatheredWhateverIsLeftOut() {
        assertThat(Subset.chosenBy(List.of("!all", "!min", "os_family"))).containsExactly(Subset.DISTRIBUTION);
        assertThat(Subset.chosenBy(List.of("all", "!hardware", "!facter")))
                .contains(Subset.NETWORK)
                .doesNotContain(Subset.HARDWARE);
        assertThat(Subset.chosenBy(List.of("!hardware"))).contains(Subset.ENV).doesNotContain(Subset.NETWORK);
        assertThatThrownBy(() -> Subset.chosenBy(List.of("netwrok"))).hasMessageContaining("network");
    }
}
