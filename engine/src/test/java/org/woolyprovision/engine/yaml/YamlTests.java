package org.woolyprovision.engine.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.engine.expression.Template;

/** The results in {@code values.json} are those of ansible-core 2.19.3. */
class YamlTests {
    @TempDir
    Path folder;

    static Stream<Arguments> values() {
        return Cases.table(YamlTests.class, "values.json");
    }

    static Stream<Named<Cases.Case>> faults() {
        return Cases.sites(YamlTests.class, "faults.txt");
    }

    static Stream<Named<Cases.Case>> secrets() {
        return Cases.sites(YamlTests.class, "secrets.txt");
    }

    @ParameterizedTest
    @MethodSource("values")
    void valuesHaveTheTypesThatAnsibleGivesThem(String document, Object expected) {
        assertThat(((Map<?, ?>) Yaml.value(document, "test")).get("v")).isEqualTo(expected);
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultHasItsPlaceAndRemedy(Cases.Case broken) {
        broken.assertErrorsOf(() -> VariableFiles.read(broken.writeTo(folder)));
    }

    @ParameterizedTest
    @MethodSource("secrets")
    void noErrorShowsASecret(Cases.Case broken) {
        assertThat(Cases.errorsOf(() -> Yaml.read(broken.writeTo(folder))))
                .allSatisfy(error ->
                        assertThat(error + error.source().orElseThrow().text()).doesNotContain("hunter2"));
    }

    @Test
    void theLinesAroundASecretAreStillShown() {
        SourceText source = SourceText.of("""
                - debug: {msg: one}
                - command: two
                  no_log: true
                - set_fact:
                    password: three
                    wooly_license_file: four
                  no_log: false
                """, "test");
        assertThat(IntStream.rangeClosed(1, 7)
                        .filter(line -> source.wholeLine(line).text().isEmpty()))
                .containsExactly(2, 3, 5);
    }

    @Test
    void markupBecomesATemplateUnlessItIsUnsafe() {
        List<?> values = (List<?>) Yaml.value("['{{ a }}', !unsafe '{{ a }}', !unsafe ['{{ broken']]", "test");
        assertThat(values.get(0)).isInstanceOf(Template.class);
        assertThat(values.subList(1, 3)).isEqualTo(List.of("{{ a }}", List.of("{{ broken")));
    }

    @Test
    void allBrokenTemplatesAreReportedTogether() {
        assertThat(Cases.errorsOf(() -> Yaml.value("a: '{{ x'\nb: '{{ y | }}'", "test")))
                .extracting(error -> error.source().orElseThrow().line())
                .containsExactly(1, 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aFileFromWindowsReadsLikeACleanOne(String charset) throws IOException {
        Path file = Files.writeString(
                folder.resolve("a.yml"), "\uFEFFa: é \r\nb: |\r\n  x\r\n  y\r\nc: 1", Charset.forName(charset));
        assertThat(VariableFiles.read(file)).isEqualTo(Map.of("a", "é", "b", "x\ny\n", "c", 1L));
    }

    @Test
    void anotherEncodingIsRefusedAtItsFirstStrangeByte() throws IOException {
        Path file = Files.writeString(folder.resolve("a.yml"), "a: 1\nb: café\n", StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> Yaml.read(file)).hasMessageContainingAll("a.yml:2:7", "save it as UTF-8");
    }

    @Test
    void aControlCharacterIsNamed() {
        assertThatThrownBy(() -> Yaml.value("a: 1\nb: x\033", "test")).hasMessageContainingAll("test:2:5", "U+001B");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\n", "---\n", "# nothing", "\t\n"})
    void anEmptyFileHasNoVariables(String text) throws IOException {
        assertThat(VariableFiles.read(Files.writeString(folder.resolve("a.yml"), text)))
                .isEmpty();
    }

    @Test
    void deepNestingIsRefusedAlsoThroughAliases() {
        assertThatThrownBy(() -> Yaml.value("[".repeat(5000), "test")).hasMessageContaining("nested more than");
        String chain = IntStream.range(1, 200)
                .mapToObj(n -> "- &a" + n + " [*a" + (n - 1) + "]\n")
                .collect(Collectors.joining());
        assertThatThrownBy(() -> Yaml.value("- &a0 x\n" + chain, "test")).hasMessageContaining("nested more than");
    }

    @Test
    void aFileIsNamedFromTheCurrentFolderWhenItLiesInside() {
        assertThat(SourceText.nameOf(Path.of("roles/../site.yml").toAbsolutePath()))
                .isEqualTo("site.yml");
        assertThat(SourceText.nameOf(Path.of("/elsewhere/site.yml"))).isEqualTo("/elsewhere/site.yml");
    }
}
