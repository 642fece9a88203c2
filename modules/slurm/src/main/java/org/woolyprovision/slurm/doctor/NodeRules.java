package org.woolyprovision.slurm.doctor;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.shell.ShellWords;
import org.woolyprovision.slurm.config.CommaList;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.why.NodeLoad;
import org.woolyprovision.slurm.why.Snapshot;

/** What the controller says of its nodes and jobs. */
final class NodeRules {
    /** How Slurm words the drain that follows an invalid registration. */
    private static final Pattern OWN_DRAIN = Pattern.compile("(?i)gres/\\S+ .*|Low (RealMemory|socket|CPUs|TmpDisk).*");

    static final Rule<Evidence> SILENT = Rule.error(
            "controller-silent",
            "A controller that does not answer.",
            "No job can be submitted or started.",
            evidence -> evidence.silence().stream()
                    .map(why -> Observation.of(
                                    why,
                                    Fix.of(
                                            "Mend the other errors, and start slurmctld. \"slurmctld -D\" shows why it exits."))
                            .on(evidence.hosts().get(0).name())));

    static final Rule<Evidence> INVALID = Rule.error(
            "node-invalid",
            "A node that has registered with less than slurm.conf promises.",
            "It runs no job, and cannot be resumed. It stays drained after the cause is gone.",
            evidence -> byReason(evidence, NodeRules::isInvalid)
                    .map(nodes -> Observation.of(
                                    "Slurm finds the node invalid: " + nodes.getKey(),
                                    Fix.of(
                                            (nodes.getKey().startsWith("gres/")
                                                            ? "Mend its GRES, as the other findings say or \"slurmd -G\" on the node shows."
                                                            : "Make its line in slurm.conf agree with \"slurmd -C\" on the node.")
                                                    + " Then restart its slurmd, and resume it once sinfo shows it as drained.",
                                            resume(nodes.getValue())))
                            .on(nodes.getValue())));

    static final Rule<Evidence> STILL_DRAINED = Rule.warning(
            "node-left-drained",
            "A node that is valid again, and still has the drain from when it was not.",
            "It runs no job.",
            evidence -> byReason(
                            evidence,
                            node -> !isInvalid(node)
                                    && isDrained(node)
                                    && !node.state().contains("not_responding")
                                    && OWN_DRAIN.matcher(node.reason()).matches())
                    .map(nodes -> Observation.of(
                                    "the node is valid now, and still drained: " + nodes.getKey(),
                                    Fix.of("Resume it.", resume(nodes.getValue())))
                            .on(nodes.getValue())));

    static final Rule<Evidence> OUT = Rule.note(
            "node-out-of-service",
            "A node that is down, or drained for another reason.",
            "It takes no new job.",
            evidence -> byReason(
                            evidence,
                            node -> !node.takesJobs()
                                    && !node.isOff()
                                    && !isInvalid(node)
                                    && (node.state().contains("not_responding")
                                            || !OWN_DRAIN.matcher(node.reason()).matches()))
                    .map(nodes -> Observation.of(
                                    "the node is out of service"
                                            + (nodes.getKey().isEmpty() ? "" : ": " + nodes.getKey()),
                                    Fix.of("Resume it once the cause is gone."))
                            .on(nodes.getValue())));

    static final Rule<Evidence> NOT_LOADED = Rule.error(
            "gres-not-loaded",
            "A GRES in the files that the running controller does not know yet.",
            DeclarationRules.REFUSED,
            evidence -> evidence.live().stream()
                    .flatMap(live -> evidence.conf().items("GresTypes").stream()
                            .filter(name -> !CommaList.split(live.config().get("GresTypes"))
                                    .contains(name))
                            .filter(name -> evidence.conf().nodes().values().stream()
                                    .anyMatch(node -> Gres.totals(node.gres()).containsKey(name)))
                            .map(name -> Observation.of(
                                            "GresTypes has " + name + ", and slurmctld has not read that",
                                            Fix.of(SlurmRules.reload(
                                                    evidence.files().version())))
                                    .at(evidence.files().line("GresTypes")))));

    static final Rule<Evidence> ALL_GPUS = Rule.note(
            "jobs-take-all-gpus",
            "A job with all of a node's GPUs, while a like job of the same user waits.",
            "Such jobs run one at a time on a node: the count in --gres=gpu:N is what each job takes.",
            evidence -> evidence.live().stream().flatMap(NodeRules::takingAll));

    static final List<Rule<Evidence>> ALL = List.of(SILENT, INVALID, STILL_DRAINED, OUT, NOT_LOADED, ALL_GPUS);

    private NodeRules() {}

    static boolean isInvalid(NodeLoad node) {
        return node.state().stream().anyMatch(flag -> flag.startsWith("inval"));
    }

    private static boolean isDrained(NodeLoad node) {
        return node.state().stream().anyMatch(flag -> flag.startsWith("drain"));
    }

    private static Stream<Map.Entry<String, List<String>>> byReason(Evidence evidence, Predicate<NodeLoad> test) {
        return evidence
                .liveNodes()
                .filter(test)
                .collect(Collectors.groupingBy(
                        NodeLoad::reason, TreeMap::new, Collectors.mapping(NodeLoad::name, Collectors.toList())))
                .entrySet()
                .stream();
    }

    private static String resume(List<String> nodes) {
        return ShellWords.join(List.of("scontrol", "update", "NodeName=" + Hostlist.compress(nodes), "State=RESUME"));
    }

    private static Stream<Observation> takingAll(Snapshot live) {
        Set<List<?>> waiting = live.jobs().stream()
                .filter(job -> job.isPending()
                        && job.ask().nodes() == 1
                        && job.reason().matches("Resources|Priority|None"))
                .map(job -> List.of(job.user(), job.ask().count("gpu")))
                .collect(Collectors.toSet());
        return live.jobs().stream()
                .filter(job -> job.nodes().size() == 1
                        && job.ask().count("gpu") > 1
                        && waiting.contains(List.of(job.user(), job.ask().count("gpu"))))
                .filter(job -> job.nodes().stream()
                        .map(live.nodes()::get)
                        .anyMatch(node ->
                                node != null && node.total("gpu") == job.ask().count("gpu")))
                .map(job -> Observation.of(
                                "jobs of " + job.user() + " each take all "
                                        + job.ask().count("gpu") + " GPUs of a node, and more of them wait",
                                Fix.of("If each needs only one, submit them with --gres=gpu:1."))
                        .on(job.nodes()));
    }
}
