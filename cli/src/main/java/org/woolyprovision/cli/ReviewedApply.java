package org.woolyprovision.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.woolyprovision.cli.json.RunDocument;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.summary.Mode;
import org.woolyprovision.cli.terminal.Console;
import org.woolyprovision.cli.terminal.Output;
import org.woolyprovision.cli.text.PlanText;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.saved.PlanFile;
import org.woolyprovision.engine.saved.PlanKey;
import org.woolyprovision.engine.saved.SavedPlan;

/** {@code apply --plan} and {@code apply --confirm}. */
record ReviewedApply(Invocation invocation, boolean diffs) {

    /** Reads a saved plan, and refuses it unless it still holds. */
    Preview check(String file, RunFlags given, PlanKeyFlag keyFlag) {
        Path folder = invocation.folder();
        Path key = keyFlag.file(folder);
        if (keyFlag.isGiven()) {
            // A key that was asked for by name must not be passed over in silence.
            PlanKey.read(key);
        }
        SavedPlan plan = new PlanFile(UserPaths.resolve(folder, file)).read(List.of(key));
        return Preview.of(invocation, plan, RememberedFlags.join(plan, given, folder));
    }

    int apply(Preview preview) {
        Execution execution = new Execution(invocation, Mode.APPLY, diffs);
        return execution.finish(execution.run(preview.site().forReal(), preview.gate()), Map.of());
    }

    int show(Preview preview) {
        if (!invocation.json()) {
            print(preview, invocation.console().out());
        }
        return end(Ending.of(preview.report()), preview);
    }

    int confirm(Preview preview) {
        if (!preview.isSound() || !preview.hasWork()) {
            return show(preview);
        }
        Console console = invocation.console();
        print(preview, invocation.json() ? console.err() : console.out());
        if (!agrees(console)) {
            console.err().print(PlanText.declined());
            return end(Ending.INCOMPLETE, preview);
        }
        return apply(preview.again(invocation));
    }

    private void print(Preview preview, Output out) {
        PlanText.print(preview.report(), preview.listing(), out, invocation.verbosity() > 0);
    }

    private int end(Ending ending, Preview preview) {
        return invocation.end(
                ending, invocation.json() ? Map.of("run", RunDocument.of(preview.report(), true)) : Map.of());
    }

    private boolean agrees(Console console) {
        Thread onSignal = new Thread(() -> invocation.fail(
                Ending.INTERRUPTED,
                List.of(Diagnostic.of("interrupted before an answer").withRemedy("no host was changed"))));
        Runtime.getRuntime().addShutdownHook(onSignal);
        try {
            return console.ask("\nApply this plan? Only \"yes\" does: ")
                    .filter(answer -> answer.strip().equalsIgnoreCase("yes"))
                    .isPresent();
        } catch (IOException e) {
            throw new InputException(
                    "the answer could not be read: " + e.getMessage(), "give it as a line on standard input");
        } finally {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        }
    }
}
