package org.woolyprovision.wooly.variables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.yaml.Yaml;

class WoolyVariablesTest {

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "variables.csv", delimiter = '|', quoteCharacter = '`')
    void aWrongVariableIsRefusedWithItsRemedy(String variables, String words) {
        if (words == null) {
            assertThat(check(variables, "wooly_nodes").known()).isEqualTo(Result.OK);
        } else {
            assertThatThrownBy(() -> check(variables, "wooly_nodes"))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining(words);
        }
    }

    @Test
    void everyDefaultHasAFormAndFitsIt() {
        assertThat(Catalogue.FORMS.keySet()).isEqualTo(Catalogue.DEFAULTS.keySet());
        assertThat(check(Json.write(Catalogue.DEFAULTS), "wooly_nodes").known()).isEqualTo(Result.OK);
    }

    @Test
    void aHostInTwoGroupsMustSayHowItsGpusAreDivided() {
        assertThatThrownBy(() -> check("{}", "wooly_nodes", "shard_nodes"))
                .hasMessageContaining("both wooly_nodes and shard_nodes");
        assertThat(check("{wooly_classic_gpus: split, wooly_gpus: [0]}", "wooly_nodes", "shard_nodes")
                        .known())
                .isEqualTo(Result.OK);
    }

    @Test
    void allFaultsComeTogetherAndNoneQuotesAnAddress() {
        assertThatThrownBy(
                        () -> check("{wooly_proxy: 'me:hunter2@proxy', wooly_prot: 1, wooly_swap: 2}", "wooly_nodes"))
                .hasMessageContainingAll("wooly_proxy", "wooly_prot", "wooly_swap")
                .hasMessageNotContaining("hunter2");
    }

    private static Outcome check(String variables, String... groups) {
        Map<String, Object> given = new LinkedHashMap<>();
        ((Map<?, ?>) Yaml.value(variables, "the test")).forEach((name, value) -> given.put((String) name, value));
        return new WoolyVariables().plan(new WoolyVariables.Args(given, List.of(groups), true), null);
    }
}
