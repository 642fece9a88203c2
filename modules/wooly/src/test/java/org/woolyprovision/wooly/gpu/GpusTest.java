package org.woolyprovision.wooly.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;

class GpusTest {
    private static final Fact<Gpus> QUERY = Gpus.within(Duration.ofSeconds(30));

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "invented-nvidia-smi-answers.csv", delimiter = '|')
    void anAnswerGivesEitherCardsOrAProblem(String situation, int exit, String output, String cards, String problem) {
        String text = Objects.toString(output, "").replace("\\n", "\n").replace("\\r", "\r");
        Gpus gpus = QUERY.parse(CommandResult.of(exit, text, ""));

        assertThat(gpus.cards().stream().map(GpusTest::brief).collect(Collectors.joining(" ")))
                .isEqualTo(Objects.toString(cards, ""));
        if (problem == null) {
            assertThat(gpus.problem()).isEmpty();
        } else {
            assertThat(gpus.problem().orElseThrow()).contains(problem).hasLineCount(2);
        }
    }

    @Test
    void eachFieldLandsInItsPlace() {
        assertThat(QUERY.parse(CommandResult.of(0, "3, GPU-a, H100, PCIe, 81559, 580.65.06, Disabled", ""))
                        .cards())
                .containsExactly(new Gpu(3, "GPU-a", "H100, PCIe", Optional.of(81559L), "580.65.06", false));
    }

    @Test
    void aHangDiscardsTheCardsThatAnswered() {
        Gpus gpus = QUERY.parse(new CommandResult(124, "0, GPU-a, H100, 81559, 580.65.06, Disabled", "", true, false));

        assertThat(gpus.cards()).isEmpty();
        assertThat(gpus.problem().orElseThrow()).contains("within 30 seconds");
    }

    private static String brief(Gpu card) {
        return card.index() + ":" + card.memoryMib().map(String::valueOf).orElse("unknown")
                + (card.migEnabled() ? ":mig" : "");
    }
}
