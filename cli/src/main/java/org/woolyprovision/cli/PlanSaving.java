package org.woolyprovision.cli;

import java.util.List;
import java.util.Map;
import org.woolyprovision.cli.json.Fields;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.cli.summary.Mode;
import org.woolyprovision.cli.text.PlanText;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.saved.Listing;
import org.woolyprovision.engine.saved.PlanFile;
import org.woolyprovision.engine.saved.PlanKey;

/** {@code plan -o FILE}. */
final class PlanSaving {
    private PlanSaving() {}

    static int perform(Invocation invocation, RunFlags flags, String out, PlanKeyFlag keyFlag) {
        if (out.equals("-")) {
            throw new InputException("a plan cannot be saved to standard output", "give -o the name of a file");
        }
        PlanFile file = new PlanFile(UserPaths.resolve(invocation.folder(), out));
        PlanKey key = PlanKey.readOrMake(keyFlag.file(invocation.folder()));
        boolean replaces = file.requireWritable(key);
        Execution execution = new Execution(invocation, Mode.PLAN, true);
        Preview preview = Preview.fresh(invocation, flags, execution);
        if (!preview.isSound()) {
            invocation.warn("the plan failed, so it was not saved"
                    + (replaces ? "; " + file.name() + " still holds an earlier one" : ""));
            return execution.finish(preview.report(), Map.of());
        }
        List<String> streams = preview.plan().inputs().streams();
        if (!streams.isEmpty()) {
            throw new InputException(
                    "the plan was not saved, because apply could not read " + streams.get(0) + " again",
                    "put what it gives in a file, or pass it as -e name=value");
        }
        List<Listing> steps = preview.listing();
        file.write(preview.plan(), steps, key);
        invocation.show(PlanText.openSteps(steps));
        Fields saved = new Fields()
                .with("file", file.name())
                .with("steps", steps.stream().map(Listing::toJson).toList());
        int exit = execution.finish(preview.report(), Map.of("plan", saved.toMap()));
        invocation.show(PlanText.saved(file.name()));
        return exit;
    }
}
