package org.woolyprovision.wooly.sanity;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.RenderedTemplate;
import org.woolyprovision.engine.module.SourceFile;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.host.SlurmHost;

@Named("wooly_sanity")
@Doc(
        "Submits a job to this node as an ordinary user, and waits for it. One that stays queued is cancelled, and the task deferred.")
public final class WoolySanity implements TaskModule<WoolySanity.Args> {
    static final String PASSED = "sanity passed: ";

    public record Args(
            @Doc("The batch script. It gets the MiB that were asked for as its argument.")
            RenderedTemplate script,

            @Doc("The program that it finds as `sanity-sums.py`. Its last line starts with `sanity passed: `.")
            SourceFile program,

            @Doc("The pool's GRES name.") String gres,

            @Doc("Why the node is not ready for the job. Unless it is empty, the task is deferred.")
            Optional<String> postpone,

            @Doc("MiB of the pool to ask for.") long vramMib,
            @Doc("MiB of RAM to ask for.") long memoryMib,

            @Doc("Who submits it; by default the login user, or `nobody` if that is root.")
            Optional<String> user,

            @Doc("Its account.") Optional<String> account,
            @Doc("Its QOS.") Optional<String> qos,
            @Doc("Its partition.") Optional<String> partition,

            @Doc("Seconds that it may wait in the queue.") @Default("120")
            int queueTime,

            @Doc("Minutes that it may run.") @Default("5") int runMinutes,

            @Doc("The path of `slurm.conf`, if it is not found.")
            Optional<HostPath> conf,

            @Doc("The folder of Slurm's commands, if it is not found.")
            Optional<HostPath> binDir) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Optional<String> notReady = args.postpone().filter(why -> !why.isEmpty());
        if (notReady.isPresent()) {
            return Outcome.of(Result.OK.deferring(notReady.get() + ", so the sanity job stays owed to a later apply."));
        }
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        String node = slurm.nodeName()
                .orElseThrow(() -> new TaskFailure(
                        "Slurm has no node for this host. Add it to slurm.conf, or take it out of wooly_nodes."));
        Duration run = Duration.ofMinutes(args.runMinutes() + 2L);
        List<String> arguments = new ArrayList<>(List.of(
                new HostPath(slurm.program("sbatch")).parent().orElseThrow().text(),
                args.user().orElse(""),
                Integer.toString(args.queueTime()),
                Long.toString(run.toSeconds()),
                Long.toString(args.vramMib()),
                node,
                "--job-name=wooly-sanity",
                "--nodes=1",
                "--ntasks=1",
                "--no-requeue",
                "--time=" + args.runMinutes(),
                "--mem=" + args.memoryMib(),
                "--gres=" + args.gres() + ":" + args.vramMib()));
        args.account().ifPresent(account -> arguments.add("--account=" + account));
        args.qos().ifPresent(qos -> arguments.add("--qos=" + qos));
        args.partition().ifPresent(partition -> arguments.add("--partition=" + partition));
        Command submit = slurm.configured(
                        Command.script(WoolySanity.class, "submit.sh", arguments.toArray(String[]::new)))
                .withEnvironment(Map.of(
                        "JOB_SCRIPT",
                        args.script().text(),
                        "JOB_PROGRAM",
                        Content.of(args.program().path()).text()))
                .within(run.plusSeconds(args.queueTime()).plusMinutes(2));
        return Outcome.of(new Change.RunCommand("run the sanity job", submit, Change.Effect.NONE))
                .then(results -> judge(results.get(0), args.queueTime()));
    }

    static Result judge(CommandResult result, int queueTime) {
        String[] parts = result.stdout().split("\n", 2);
        String[] header = parts[0].split("\t", 4);
        if (!result.succeeded() || header.length < 4) {
            return Result.OK.failing("the sanity job could not be submitted: " + result.explanation());
        }
        String user = header[1];
        String job = header[2];
        String detail = header[3].strip();
        String output = parts.length < 2 ? "" : parts[1].strip();
        // A job that never ran says nothing against the node, which is then not kept in its reservation.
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
                                + "\nIf the pool is not in Slurm yet, run apply. Otherwise set wooly_sanity_user, wooly_sanity_account, wooly_sanity_qos or wooly_sanity_partition.");
            case "queued" ->
                known.deferring(
                        "the sanity job was still queued after " + queueTime + " seconds (" + detail
                                + "), and was cancelled."
                                + "\nThe verification stays owed to the next apply. wooly_sanity_wait sets how long it may wait.");
            default -> ended(known, job, detail, output);
        };
    }

    private static Result ended(Result known, String job, String state, String output) {
        Optional<String> proof =
                output.lines().filter(line -> line.startsWith(PASSED)).findFirst();
        // Slurm may have forgotten a short job already.
        if (proof.isPresent() && (state.equals("COMPLETED") || state.equals("GONE"))) {
            return known.saying("verified " + proof.get().substring(PASSED.length()));
        }
        return known.failing("sanity job " + job + " ended as " + state
                + (output.isEmpty()
                        ? ", with no output.\nRead slurmd's log on this node; a missing or failing TaskProlog ends a job in this way."
                        : ". Its output:\n" + output.indent(2).stripTrailing()));
    }
}
