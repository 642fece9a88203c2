package org.woolyprovision.cli;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.report.RunListener;
import org.woolyprovision.engine.visit.Visit;
import org.woolyprovision.wooly.survey.ControllerMiss;

/** Runs a command that only looks at a cluster, and ends it where the controller gives no answer. */
final class ClusterLook {
    private ClusterLook() {}

    /** {@code work} asks the hosts, and returns what then shows the answer and ends the command. */
    static int perform(Invocation invocation, Supplier<IntSupplier> work) {
        try {
            return new Interruptible(invocation, Optional.empty(), "run the command again")
                    .run(RunListener.SILENT, progress -> work.get())
                    .getAsInt();
        } catch (ControllerMiss e) {
            return invocation.fail(
                    e.isUnreachable() ? Ending.INCOMPLETE : Ending.FAILED,
                    List.of(Diagnostic.of(String.valueOf(e.getMessage()))));
        }
    }

    static Ending ending(Map<String, Visit.Miss> missed) {
        if (missed.values().stream().anyMatch(miss -> !miss.unreachable())) {
            return Ending.FAILED;
        }
        return missed.isEmpty() ? Ending.OK : Ending.INCOMPLETE;
    }
}
