package org.woolyprovision.wooly.sanity;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Result;

class WoolySanityTest {
    @ParameterizedTest(name = "{1}: {3}")
    @CsvFileSource(resources = "verdicts.csv", delimiter = '|')
    void onlyAJobThatEndsWellAndSaysSoPasses(
            int exit, String header, String output, Result.Verdict verdict, String words) {
        String printed =
                header.replace(',', '\t') + "\n" + Objects.toString(output, "").replace("\\n", "\n");
        Result result = JobOutput.judge(CommandResult.of(exit, printed, ""), 120, 1);

        assertThat(result.verdict()).isEqualTo(verdict);
        assertThat(result.message()).contains(words);
    }

    @Test
    void eachOfSeveralJobsMustSayThatItPassed() {
        String two = "ended\tann\t7\tGONE\nsanity passed: a\nsanity passed: a\nsanity passed: b";

        assertThat(JobOutput.judge(CommandResult.of(0, two, ""), 120, 2).message())
                .isEqualTo("verified a, b");
        assertThat(JobOutput.judge(CommandResult.of(0, two, ""), 120, 3).verdict())
                .isEqualTo(Result.Verdict.FAILED);
    }
}
