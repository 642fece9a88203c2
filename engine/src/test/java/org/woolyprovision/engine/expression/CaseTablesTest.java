package org.woolyprovision.engine.expression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;

/** Runs the tables of cases, whose format is described in oracle.py. */
class CaseTablesTest {
    private static final SourceRange WHERE = new SourceRange("site.yml", 1, 1, 1, "");
    private static final String PYTHON = "/usr/bin/python3";
    private static final String ERROR = "error: ";

    @TestFactory
    Stream<DynamicTest> expressionsMeanWhatTheyMeanToJinja() throws Exception {
        return cases(
                "jinja-expressions.txt",
                (text, scope) -> Expression.parse(text, WHERE).evaluate(scope));
    }

    @TestFactory
    Stream<DynamicTest> filesRenderAsInJinja() throws Exception {
        return cases(
                "jinja-files.txt",
                (text, scope) -> Template.parseFile(text, "a.j2").render(scope));
    }

    @TestFactory
    Stream<DynamicTest> expressionsMeanWhatTheyMeanToAnsible() throws Exception {
        return cases(
                "ansible-expressions.txt",
                (text, scope) -> Expression.parse(text, WHERE).evaluate(scope));
    }

    @TestFactory
    Stream<DynamicTest> filtersTestsAndMethodsGiveWhatAnsiblesGive() throws Exception {
        return cases(
                "ansible-library-expressions.txt",
                (text, scope) -> Expression.parse(text, WHERE).evaluate(scope));
    }

    @TestFactory
    Stream<DynamicTest> statementsAndHeadersRenderAsInAnsible() throws Exception {
        return cases(
                "ansible-statements-files.txt",
                (text, scope) -> Template.parseFile(text, "a.j2").render(scope));
    }

    @TestFactory
    Stream<DynamicTest> playbookStringsMeanWhatTheyMeanToAnsible() throws Exception {
        return cases(
                "ansible-strings.txt",
                (text, scope) -> Template.parse(text, WHERE).evaluate(scope));
    }

    @TestFactory
    Stream<DynamicTest> whatWeLackIsRefusedByName() throws Exception {
        return cases(
                "refused-files.txt",
                (text, scope) -> Template.parseFile(text, "a.j2").render(scope));
    }

    @Test
    void realJinjaAgreesWithTheTables() throws Exception {
        boolean installed = Files.isExecutable(Path.of(PYTHON))
                && python("-c", "import jinja2").isEmpty();
        String missing = "Jinja2 is missing: apt-get install python3-jinja2";
        assertThat(installed || !"true".equals(System.getenv("CI"))).as(missing).isTrue();
        assumeTrue(installed, missing);

        String report = python(
                resource("oracle.py").toString(),
                "jinja",
                resource("jinja-expressions.txt").toString(),
                resource("jinja-files.txt").toString());

        int count =
                lines("jinja-expressions.txt").size() + lines("jinja-files.txt").size();
        assertThat(report).isEqualTo(count + " cases checked\n");
    }

    private static Stream<DynamicTest> cases(String table, BiFunction<String, Scope, Object> evaluator)
            throws Exception {
        Scope scope = Scope.of(Types.map(Json.read(Files.readString(resource("variables.json"))), "the variables"));
        return lines(table).stream()
                .map(line -> DynamicTest.dynamicTest(line, () -> {
                    String input = line.split(" ==> ")[0].replace("⏎", "\n");
                    String expected = line.split(" ==> ")[1];
                    if (expected.startsWith(ERROR)) {
                        assertThatThrownBy(() -> evaluator.apply(input, scope), "%s", line)
                                .as("%s", line)
                                .hasMessageContaining(expected.substring(ERROR.length()))
                                .isInstanceOfSatisfying(InputException.class, problem -> {
                                    assertThat(problem.diagnostics().get(0).source())
                                            .isPresent();
                                    assertThat(problem.diagnostics().get(0).remedy())
                                            .isPresent();
                                });
                    } else {
                        assertThat(Json.write(evaluator.apply(input, scope)))
                                .as("%s", line)
                                .isEqualTo(expected);
                    }
                }));
    }

    private static List<String> lines(String table) throws Exception {
        return Files.readAllLines(resource(table)).stream()
                .filter(line -> !line.isEmpty() && !line.startsWith("# "))
                .toList();
    }

    private static Path resource(String name) throws URISyntaxException {
        return Path.of(CaseTablesTest.class.getResource(name).toURI());
    }

    private static String python(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(PYTHON, "-I", "-X", "utf8"));
        command.addAll(List.of(arguments));
        try (InputStream output =
                new ProcessBuilder(command).redirectErrorStream(true).start().getInputStream()) {
            return new String(output.readAllBytes(), UTF_8);
        }
    }
}
