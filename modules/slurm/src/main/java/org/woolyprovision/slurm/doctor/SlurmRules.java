package org.woolyprovision.slurm.doctor;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.slurm.version.SlurmVersion;

/** Every rule about Slurm itself, in the order in which their fixes are best made. */
public final class SlurmRules {
    private SlurmRules() {}

    /** {@code pool} names the GRES that stands for a share of a node's GPU memory. */
    public static List<Rule<Evidence>> all(String pool) {
        List<Rule<Evidence>> rules = new ArrayList<>(SyntaxRules.ALL);
        Stream.concat(SettingRules.ALL.stream(), DeclarationRules.ALL.stream())
                .forEach(rule -> rules.add(rule.within(Evidence::files)));
        Stream.concat(DeviceRules.ALL.stream(), AgreementRules.ALL.stream())
                .forEach(rule -> rules.add(rule.forEach(evidence -> evidence.kinds().stream())));
        SharingRules.ALL.forEach(
                rule -> rules.add(rule.within(evidence -> SharingRules.Scope.of(evidence.files(), pool))));
        rules.add(ConfinementRules.UNCONFINED.within(Evidence::files));
        rules.addAll(HostRules.ALL);
        rules.addAll(NodeRules.ALL);
        return rules;
    }

    /** How an edit of the files takes effect. */
    public static String reload(Optional<SlurmVersion> version) {
        return version.map(known -> known.reconfiguresFully()
                        ? "Run \"scontrol reconfigure\"."
                        : "Restart slurmd on the nodes, and slurmctld.")
                .orElse(
                        "From Slurm 24.11 on, run \"scontrol reconfigure\"; before that, restart slurmd and slurmctld.");
    }
}
