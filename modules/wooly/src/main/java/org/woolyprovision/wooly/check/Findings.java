package org.woolyprovision.wooly.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.plan.Note;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.wooly.gpu.Gpus;

/** What the checks of one node found. Each text is a cause, a line break and a remedy. */
final class Findings {
    static final String GPUS = "the GPUs";
    static final String SLURM = "Slurm on the node";

    final List<Note.Fault> faults = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();

    /** {@code subject} keeps the problems apart in a drift report, where each can be silenced alone. */
    void problem(String subject, String text) {
        faults.add(new Note.Fault(Optional.empty(), subject, text, false));
    }

    void ofGpus(Gpus gpus, long expected) {
        gpus.problem().ifPresent(text -> problem(GPUS, text));
        int seen = gpus.cards().size();
        if (seen < expected && gpus.problem().isEmpty()) {
            problem(
                    GPUS,
                    "nvidia-smi sees " + seen + " of the node's " + expected
                            + " GPUs. Slurm's counts are left as they are.\nLook for Xid errors in dmesg, and mend the card. If it is gone for good, set wooly_gpu_count to "
                            + seen + " for this host.");
        }
    }

    /** Fails with all the problems at once, and registers them as {@code problems}. */
    Outcome outcome(Result values, boolean nodeIsDown) {
        Result result = values.with("problems", problems())
                // Nobody expects slurmd on a node that Slurm has as down.
                .noting(faults.stream()
                        .filter(fault -> !(nodeIsDown && fault.subject().equals(SLURM)))
                        .toList());
        return Outcome.of(faults.isEmpty() ? result.warning(warnings) : result.failing(String.join("\n", problems())));
    }

    private List<String> problems() {
        return faults.stream().map(Note.Fault::message).toList();
    }

    /** A check that cannot be made is a problem, and does not hide the others. */
    void from(String subject, Runnable check) {
        try {
            check.run();
        } catch (TaskFailure e) {
            problem(subject, String.valueOf(e.getMessage()));
        }
    }
}
