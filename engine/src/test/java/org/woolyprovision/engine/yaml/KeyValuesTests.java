package org.woolyprovision.engine.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;

/** The results in the tables are those of ansible-core 2.19.3, which calls free text {@code _raw_params}. */
class KeyValuesTests {

    static Stream<Arguments> pairs() {
        return Cases.table(KeyValuesTests.class, "pairs.json");
    }

    static Stream<Arguments> commandLines() {
        return Cases.table(KeyValuesTests.class, "command-lines.json");
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void pairsAreSplitAsAnsibleSplitsThem(String text, Object expected) {
        assertThat(Cases.plain(ExtraVariables.parse(List.of(text)))).isEqualTo(expected);
    }

    @ParameterizedTest
    @MethodSource("commandLines")
    void aCommandLineKeepsAllButItsOptions(String text, Object expected) {
        YamlNode.Scalar line = new YamlNode.Scalar(text, text, false, new SourceRange("test", 1, 1, 1, ""));
        KeyValues parsed = KeyValues.parse(line, Set.of("creates", "chdir")::contains);
        Map<String, Object> found = new HashMap<>(parsed.pairs().rawEntries());
        found.put("_raw_params", parsed.rest().orElseThrow().text());
        assertThat(found).isEqualTo(expected);
    }

    @Test
    void laterExtraVariablesWinWhateverTheirForm(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("more.yml"), "c: yes\n");
        assertThat(ExtraVariables.parse(List.of("a=1 b=1 c=1", "{\"b\": 2, \"c\": 2}", "@" + file)))
                .isEqualTo(Map.of("a", "1", "b", 2L, "c", true));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            vars.yml            | -e @FILE
            a=two words         | quote a value
            a="open             | quote in this text is not closed
            [1]                 | must be a mapping
            @no-such-file.yml   | does not exist
            """)
    void badExtraVariablesAreExplained(String option, String words) {
        assertThatThrownBy(() -> ExtraVariables.parse(List.of(option)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(words);
    }

    @Test
    void aPasswordOnTheCommandLineIsNotShown() {
        Diagnostic error = Cases.errorsOf(() -> ExtraVariables.parse(List.of("a=1 ansible_password=hunter2 x")))
                .get(0);
        assertThat(error + error.source().orElseThrow().text()).doesNotContain("hunter2");
    }
}
