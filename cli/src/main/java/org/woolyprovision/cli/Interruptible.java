package org.woolyprovision.cli;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Signals;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.cli.text.Progress;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.report.RunListener;

/** Work on hosts, with live progress. The first Ctrl-C lets it finish the step in hand, and the second ends it at once. */
final class Interruptible {
    private final Invocation invocation;
    private final Optional<Runnable> windDown;
    private final String remedy;

    /** Without {@code windDown}, as in a dry run, the first signal is the last. */
    Interruptible(Invocation invocation, Optional<Runnable> windDown, String remedy) {
        this.invocation = invocation;
        this.windDown = windDown;
        this.remedy = remedy;
    }

    <T> T run(RunListener printer, Function<RunListener, T> work) {
        try (Progress progress = Progress.start(invocation.console(), printer)) {
            Signals signals = new Signals(number -> onSignal(number, progress));
            try {
                return work.apply(progress);
            } finally {
                signals.close();
                awaitAnyEnd();
            }
        }
    }

    /** A signal may also have ended our child processes. What the work made of that is no news. */
    private synchronized void awaitAnyEnd() {}

    private synchronized void onSignal(int number, Progress progress) {
        boolean first = !invocation.isInterrupted();
        invocation.noteSignal(number);
        if (first && windDown.isPresent()) {
            windDown.get().run();
            progress.say(Line.of(Style.WARNING, "Interrupted")
                    .then(": finishing \"" + progress.task() + "\". Interrupt again to stop at once."));
            return;
        }
        progress.close();
        int exit = invocation.fail(
                Ending.INTERRUPTED,
                List.of(Diagnostic.of("interrupted during \"" + progress.task() + "\"")
                        .withRemedy(remedy)));
        // The commands of local connections do not hear Ctrl-C.
        ProcessHandle.current().descendants().toList().forEach(ProcessHandle::destroy);
        System.exit(exit);
    }
}
