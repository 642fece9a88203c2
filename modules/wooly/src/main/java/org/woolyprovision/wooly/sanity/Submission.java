package org.woolyprovision.wooly.sanity;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.host.SlurmHost;

/** How sanity jobs are submitted to the node itself, whatever they prove. */
public record Submission(
        @Doc("Why the node is not ready for the job. Unless it is empty, the task is deferred.")
        Optional<String> postpone,

        @Doc("MiB of RAM to ask for.") long memoryMib,

        @Doc("Who submits it; by default the login user, or `nobody` if that is root.")
        Optional<String> user,

        @Doc("Its account.") Optional<String> account,
        @Doc("Its QOS.") Optional<String> qos,
        @Doc("Its partition.") Optional<String> partition,

        @Doc("Seconds that it may wait in the queue.") @Default("120")
        int queueTime,

        @Doc("Minutes that it may run.") @Default("5") int runMinutes,

        @Doc(SlurmHost.CONF_DOC) Optional<HostPath> conf,

        @Doc(SlurmHost.BIN_DIR_DOC) Optional<HostPath> binDir) {

    /** A time limit for an array's task, which may first have to wait for its fellow. */
    String timeWithWait() {
        return "--time=" + minutesForAll(1);
    }

    /** For a job that outlasts so many others, each of which may wait and run. */
    long minutesForAll(int jobs) {
        return (long) jobs * (runMinutes + (queueTime + 59) / 60);
    }

    /** {@code files} and {@code jobs} are as {@code session.sh} and {@code submit.sh} describe them. */
    Outcome plan(HostView host, String description, Map<String, String> files, List<String> jobs) {
        Map<String, String> environment = new HashMap<>(files);
        environment.put("JOBS", String.join("\n", jobs));
        return plan(host, description, "submit.sh", jobs.size(), List.of(), environment);
    }

    /** {@code script} follows {@code session.sh}, and must print so many {@code proofs}, each within a job's time. */
    Outcome plan(
            HostView host,
            String description,
            String script,
            int proofs,
            List<String> options,
            Map<String, String> environment) {
        Optional<String> notReady = postpone.filter(why -> !why.isEmpty());
        if (notReady.isPresent()) {
            return Outcome.of(Result.OK.deferring(notReady.get() + ", so the sanity job stays owed to a later apply."));
        }
        SlurmHost slurm = SlurmHost.on(host, conf, binDir);
        String node = slurm.nodeName()
                .orElseThrow(
                        () -> new TaskFailure(
                                "Slurm has no node for this host. Add it to slurm.conf, or take it out of its group of GPU nodes."));
        Duration run = Duration.ofMinutes(runMinutes + 2L);
        List<String> arguments = new ArrayList<>(List.of(
                new HostPath(slurm.program("sbatch")).parent().orElseThrow().text(),
                user.orElse(""),
                Integer.toString(queueTime),
                Long.toString(run.toSeconds()),
                node,
                "--job-name=wooly-sanity",
                "--nodes=1",
                "--ntasks=1",
                "--no-requeue",
                "--time=" + runMinutes,
                "--mem=" + memoryMib));
        account.ifPresent(name -> arguments.add("--account=" + name));
        qos.ifPresent(name -> arguments.add("--qos=" + name));
        partition.ifPresent(name -> arguments.add("--partition=" + name));
        arguments.addAll(options);
        Command submit = slurm.configured(Command.script(Submission.class, script, arguments.toArray(String[]::new)))
                .withPrelude(Submission.class, "session.sh")
                .withEnvironment(environment)
                .within(run.plusSeconds(queueTime).multipliedBy(proofs).plusMinutes(2));
        return Outcome.of(new Change.RunCommand(description, submit, Change.Effect.NONE))
                .then(results -> JobOutput.judge(results.get(0), queueTime, proofs));
    }
}
