package org.woolyprovision.engine.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;

class EvaluationTest {
    private static final SourceRange WHERE = new SourceRange("site.yml", 3, 5, 1, "");
    private static final Scope EMPTY = Scope.of(Map.of());
    private static final UnknownValueException UNKNOWN = new UnknownValueException("the command has not run");
    private static final Map<String, Object> RESULT = new LazyMap(Map.of(
            "changed", () -> true,
            "stdout",
                    () -> {
                        throw UNKNOWN;
                    },
            "derived", () -> template("{{ base }}").evaluate(EMPTY)));
    private static final Scope LAZY = Scope.of(Map.of("result", RESULT));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "result.stdout",
                "result.stdout | default('a')",
                "result.stdout is defined",
                "result.get('stdout', 1)",
                "[result] | map(attribute='stdout', default=1)",
                "[result] | selectattr('stdout', 'defined')"
            })
    void nothingCatchesAnUnknownValue(String text) {
        assertThatThrownBy(() -> expression(text).evaluate(LAZY)).isSameAs(UNKNOWN);
    }

    @Test
    void aLazyMappingIsOnlyAskedForTheKeysThatAreUsed() {
        assertThat(expression("result is changed and 'stdout' in result and result.other is undefined")
                        .test(LAZY))
                .isTrue();
        assertThat(template("{{ result }}").evaluate(LAZY) == RESULT).isTrue();
        assertThatThrownBy(() -> expression("result.other").evaluate(LAZY)).isInstanceOf(UndefinedException.class);
    }

    @Test
    void aVariableThatUsesAnUndefinedOneIsUndefinedAndBlamesThatOne() {
        Scope scope = Scope.of(RESULT);

        assertThat(expression("derived | default(1)").evaluate(scope)).isEqualTo(1L);
        assertThat(expression("result.derived is defined").test(LAZY)).isFalse();
        assertThatThrownBy(() -> expression("derived | upper").evaluate(scope))
                .isInstanceOf(UndefinedException.class)
                .hasMessageContaining("undefined variable \"base\"")
                .hasMessageContaining("group_vars");
    }

    @Test
    void aConditionMustBeBoolean() {
        assertThatThrownBy(() -> expression("'yes'").test(EMPTY))
                .hasMessageContaining("site.yml:3:5: a condition must be true or false, and this one is a string")
                .hasMessageContaining("| bool");
    }

    @Test
    void aTemplateInAConditionsStringIsFilledInOnce() {
        Scope scope = Scope.of(Map.of("name", "{{ 1 }}"));

        assertThat(expression("'{{ name }}' == name").test(scope)).isTrue();
        assertThatThrownBy(() -> expression("{{ name }}").test(scope)).hasMessageContaining("not evaluated again");
    }

    @Test
    void resolvingEvaluatesTemplatesOnlyAndDropsWhatIsOmitted() {
        Object raw = Map.of(
                "list",
                List.of(template("{{ 1 + 1 }}"), "{{ 1 + 1 }}", template("{{ omit }}")),
                "mode",
                template("{{ mode | default(omit) }}"));

        assertThat(Values.resolve(raw, EMPTY)).isEqualTo(Map.of("list", List.of(2L, "{{ 1 + 1 }}")));
        assertThat(Values.resolve(template("{{ omit }}"), EMPTY)).isSameAs(Values.OMIT);
    }

    @Test
    void javasSmallerNumbersAreNumbersToo() {
        Scope scope = Scope.of(Map.of("count", 2, "ports", List.of(1, 2), "share", 0.5f));

        assertThat(expression("count in ports and ports == [1, 2] and count * share == 1")
                        .test(scope))
                .isTrue();
    }

    @Test
    void aChangeToAVariableLastsForOneTemplate() {
        Scope scope = Scope.of(Map.of("made", template("{{ {'inner': [1]} }}").evaluate(EMPTY)));

        assertThat(template("{{ made.inner.append(2) }}{{ made.inner }}").evaluate(scope))
                .isEqualTo(List.of(1L, 2L));
        assertThat(template("{{ made.inner }}").evaluate(scope)).isEqualTo(List.of(1L));
    }

    @Test
    void aTemplateThatChangesValuesReadsOnlyTheKeysThatItUses() {
        assertThat(template("{% set seen = [] %}{{ seen.append(result.changed) }}{{ seen }}")
                        .evaluate(LAZY))
                .isEqualTo(List.of(true));
    }

    @Test
    void anErrorPointsIntoThePlaybooksLine() {
        String line = "  msg: \"on {{ host | uper }}\"";

        assertThat(placeOf(() -> Template.parse("on {{ host | uper }}", new SourceRange("site.yml", 9, 8, 22, line))))
                .isEqualTo(new SourceRange("site.yml", 9, 22, 4, line));
    }

    @Test
    void anErrorInAFoldedStringPointsAtTheString() {
        SourceRange where = new SourceRange("site.yml", 9, 8, 1, "  msg: >");

        assertThat(placeOf(() -> Template.parse("on {{ host | uper }}", where))).isEqualTo(where);
    }

    @Test
    void anErrorInAFileHasItsLineAndColumn() {
        Template template = Template.parseFile("a\r\nb {{ 1 + (size | int) }}\r\n", "a.j2");

        assertThat(placeOf(() -> template.render(EMPTY)))
                .isEqualTo(new SourceRange("a.j2", 2, 11, 4, "b {{ 1 + (size | int) }}"));
    }

    @Test
    void endlessNestingIsAnOrdinaryError() {
        assertThatThrownBy(() -> expression("(".repeat(50_000)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("nested too deeply");
    }

    @Test
    void jsonReadsBackWhatItWrote() {
        Object value = Map.of("a", Arrays.asList(1L, 2.0, null, "é\0\"", Map.of()));

        assertThat(Json.read(Json.write(value))).isEqualTo(value);
        assertThat(Json.read(Json.writeIndented(value))).isEqualTo(value);
    }

    private static SourceRange placeOf(Runnable failing) {
        try {
            failing.run();
        } catch (InputException e) {
            return e.diagnostics().get(0).source().orElseThrow();
        }
        throw new AssertionError("expected an InputException");
    }

    private static Template template(String text) {
        return Template.parse(text, WHERE);
    }

    private static Expression expression(String text) {
        return Expression.parse(text, WHERE);
    }
}
