package org.woolyprovision.wooly.sanity;

import java.util.List;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Result;

/** Reads what {@code submit.sh} prints. */
final class JobOutput {
    static final String PASSED = "sanity passed: ";

    private JobOutput() {}

    /** {@code jobs} must each have printed a line that says so. */
    static Result judge(CommandResult result, int queueTime, int jobs) {
        String[] parts = result.stdout().split("\n", 2);
        String[] header = parts[0].split("\t", 4);
        if (!result.succeeded() || header.length < 4) {
            return Result.OK.failing("the sanity job could not be submitted: " + result.explanation());
        }
        String user = header[1];
        String job = header[2];
        String detail = header[3].strip();
        String output = parts.length < 2 ? "" : parts[1].strip();
        // A job that never ran, or that Slurm ran in the wrong way, says nothing against the node itself.
        Result known = Result.OK
                .with("job", job)
                .with("user", user)
                .with("output", output)
                .with("inconclusive", !header[0].equals("ended"));
        String whoElse = "\nSet wooly_sanity_user to an ordinary user who may run jobs.";
        return switch (header[0]) {
            case "no_user" ->
                known.failing("the sanity job's user " + user + " does not exist on this node." + whoElse);
            case "root" ->
                known.failing(
                        "the sanity job's user " + user + " is root, which proves nothing for other users." + whoElse);
            case "refused" ->
                known.failing(
                        "Slurm refused the sanity job of " + user + ": " + detail
                                + "\nIf the node is not set up in Slurm yet, run apply. Otherwise set wooly_sanity_user, wooly_sanity_account, wooly_sanity_qos or wooly_sanity_partition.");
            case "closed" ->
                known.deferring("the node is " + detail + " in Slurm, and so runs no sanity job."
                        + "\nThe verification stays owed to the next apply, once the node is resumed.");
            case "queued" ->
                // Keeping other jobs off does not help against a limit, or a partition that is down.
                known.with("wants_room", detail.matches("(Resources|Priority|None|ReqNodeNotAvail|Nodes required).*"))
                        .deferring(
                                "the sanity job was still queued after " + queueTime + " seconds (" + detail
                                        + "), and was cancelled."
                                        + "\nThe verification stays owed to the next apply. wooly_sanity_wait sets how long it may wait.");
            case "wrong" -> known.failing(detail);
            case "serial" ->
                known.failing(
                        "Slurm ran the tasks of sanity job " + job
                                + " one at a time, on a node that had no other job.\nCheck the partition's OverSubscribe, MaxCPUsPerNode and DefCpuPerGPU, SelectTypeParameters, and any job_submit plugin.");
            default -> ended(known, job, detail, output, jobs);
        };
    }

    private static Result ended(Result known, String job, String state, String output, int jobs) {
        List<String> proofs = output.lines()
                .filter(line -> line.startsWith(PASSED))
                .map(line -> line.substring(PASSED.length()))
                .distinct()
                .toList();
        // Slurm may have forgotten a short job already.
        if (proofs.size() >= jobs && (state.equals("COMPLETED") || state.equals("GONE"))) {
            return known.saying("verified " + String.join(", ", proofs));
        }
        return known.failing("sanity job " + job + " ended as " + state
                + (output.isEmpty()
                        ? ", with no output.\nRead slurmd's log on this node; a missing or failing TaskProlog ends a job in this way."
                        : ". Its output:\n" + output.indent(2).stripTrailing()));
    }
}
