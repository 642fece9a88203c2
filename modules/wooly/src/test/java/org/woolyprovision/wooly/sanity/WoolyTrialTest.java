package org.woolyprovision.wooly.sanity;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.yaml.Cases;
import org.woolyprovision.wooly.gpu.Gpus;

class WoolyTrialTest {

    @Test
    void whatTheSumsPrintedOnARealH100IsJudgedRight() {
        assertThat(WoolyTrial.judge(CommandResult.of(0, Cases.text(Gpus.class, "h100/sums.txt"), "")))
                .isEqualTo(Result.OK);
        assertThat(WoolyTrial.judge(CommandResult.of(1, Cases.text(Gpus.class, "h100/sums-past-wooly.txt"), ""))
                        .message())
                .contains("does not pass", "without (WOOLY)");
    }
}
