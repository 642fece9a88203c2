package org.woolyprovision.cli.summary;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.woolyprovision.engine.drift.Silence;
import org.woolyprovision.slurm.doctor.Finding;
import org.woolyprovision.slurm.doctor.Severity;

/** {@code doctor}'s findings, with those that are silenced set apart. One that is silenced on some of its nodes is in both. */
public record Sifted(List<Finding> shown, List<Finding> silenced) {

    public static Sifted of(List<Finding> findings, List<Silence> silences) {
        Sifted sifted = new Sifted(new ArrayList<>(), new ArrayList<>());
        for (Finding finding : findings) {
            List<Silence> own = silences.stream()
                    .filter(silence -> silence.finding().equals(Optional.of(finding.id())))
                    .toList();
            Set<String> quiet = new TreeSet<>(finding.nodes());
            quiet.retainAll(
                    own.stream().flatMap(silence -> silence.hosts().stream()).collect(Collectors.toSet()));
            Set<String> left = new TreeSet<>(finding.nodes());
            left.removeAll(quiet);
            if (own.stream().anyMatch(silence -> silence.hosts().isEmpty()) || (left.isEmpty() && !quiet.isEmpty())) {
                sifted.silenced.add(finding);
                continue;
            }
            sifted.shown.add(finding.on(left));
            if (!quiet.isEmpty()) {
                sifted.silenced.add(finding.on(quiet));
            }
        }
        return sifted;
    }

    public long count(Severity severity) {
        return shown.stream().filter(finding -> finding.severity() == severity).count();
    }
}
