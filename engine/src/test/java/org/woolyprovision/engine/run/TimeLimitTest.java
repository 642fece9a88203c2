package org.woolyprovision.engine.run;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Outcome;

class TimeLimitTest {
    @ParameterizedTest
    @CsvSource({"0, 21600", "5, 5", "86400, 86400"})
    void longWorkThatIsStoppedEndsItsTaskAndNamesTheDeadline(int timeout, int named) {
        TimeLimit limit = new TimeLimit(timeout);
        Command work = Command.of("make").within(Duration.ZERO);
        Outcome outcome = limit.on(Outcome.of(new Change.RunCommand("build", work, Change.Effect.UNCHECKED)));

        assertThatThrownBy(() -> limit.check(outcome, List.of(new CommandResult(124, "", "", true, false))))
                .isInstanceOf(TimeLimit.Exceeded.class)
                .hasMessageContaining("timeout of " + named + " s");
    }
}
