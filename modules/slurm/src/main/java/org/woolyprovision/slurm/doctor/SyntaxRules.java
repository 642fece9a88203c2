package org.woolyprovision.slurm.doctor;

import java.util.List;
import java.util.stream.Stream;

/** Lines that Slurm does not take. */
final class SyntaxRules {
    private static final String UNKNOWN_KEY = "Slurm has no key";

    static final Rule<Evidence> UNREADABLE = Rule.error(
            "line-unreadable",
            "A line of slurm.conf that Slurm cannot read: a wrong or removed key, a bad value, a missing include, a byte order mark.",
            "sbatch and squeue fail at once on every host with this file, and no daemon starts.",
            evidence -> faults(evidence, evidence.files().main(), MendedTree.Stage.SYNTAX));

    static final Rule<Evidence> CONTRADICTORY = Rule.error(
            "definition-fatal",
            "A node or partition that is defined twice, a partition with a node that is not defined, or addresses that do not match their nodes.",
            "slurmctld does not start, or exits at the next reload.",
            evidence -> faults(evidence, evidence.files().main(), MendedTree.Stage.MEANING));

    static final Rule<Evidence> GRES_UNREADABLE = Rule.error(
            "gres-line-unreadable",
            "A line of gres.conf that Slurm cannot read.",
            "slurmd does not start on the nodes that read this file.",
            evidence -> Stream.concat(
                    gresFaults(evidence, evidence.files().gres()),
                    evidence.hosts().stream()
                            .filter(host -> !host.slurm().slurmdIsConfigless())
                            .flatMap(host -> host.gres().stream()
                                    .flatMap(gres -> gresFaults(evidence, gres))
                                    .map(seen -> seen.on(host.name())))));

    static final List<Rule<Evidence>> ALL = List.of(UNREADABLE, CONTRADICTORY, GRES_UNREADABLE);

    private SyntaxRules() {}

    private static Stream<Observation> gresFaults(Evidence evidence, MendedTree gres) {
        return Stream.of(MendedTree.Stage.values()).flatMap(stage -> faults(evidence, gres, stage));
    }

    private static Stream<Observation> faults(Evidence evidence, MendedTree reading, MendedTree.Stage stage) {
        return reading.faults().stream().filter(fault -> fault.stage() == stage).map(fault -> {
            String remedy = fault.problem()
                    .remedy()
                    .orElse("correct the line")
                    .replace("set slurm_version", "give --slurm-version");
            Fix fix = Fix.of(Character.toUpperCase(remedy.charAt(0))
                            + remedy.substring(1)
                            + (remedy.endsWith("?") ? "" : "."))
                    .with(fault.patches());
            return Observation.of(fault.problem().summary(), fix)
                    .at(fault.place())
                    .unless(doubt(evidence, fault));
        });
    }

    /** A folder says nothing of its Slurm's version, or of the files around it. */
    private static String doubt(Evidence evidence, MendedTree.Fault fault) {
        String summary = fault.problem().summary();
        if (!evidence.hosts().isEmpty()) {
            return "";
        }
        if (fault.problem()
                        .source()
                        .filter(range -> range.text().matches("(?i)include\\s+/[^*?]*"))
                        .isPresent()
                && summary.endsWith("does not exist")) {
            return "the cluster has it";
        }
        if (summary.contains("depends on Slurm's version")) {
            return "it is where that version looks";
        }
        return summary.startsWith(UNKNOWN_KEY)
                        && fault.patches().isEmpty()
                        && evidence.files().version().isEmpty()
                ? "Slurm is newer than 24.11"
                : "";
    }
}
