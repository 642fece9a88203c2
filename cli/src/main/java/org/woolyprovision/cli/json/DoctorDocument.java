package org.woolyprovision.cli.json;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.summary.Sifted;
import org.woolyprovision.engine.visit.Visit;
import org.woolyprovision.slurm.doctor.Finding;
import org.woolyprovision.slurm.doctor.Place;
import org.woolyprovision.slurm.doctor.Rule;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.wooly.doctor.Diagnosis;

/** {@code doctor}'s findings and rules as JSON. */
public final class DoctorDocument {
    private DoctorDocument() {}

    public static Map<String, @Nullable Object> of(Diagnosis diagnosis, Sifted findings) {
        return new Fields()
                .with("slurm_version", diagnosis.version().map(Object::toString))
                .with("hosts", diagnosis.hosts())
                .with(
                        "findings",
                        findings.shown().stream().map(DoctorDocument::finding).toList())
                .with(
                        "silenced",
                        findings.silenced().stream()
                                .map(DoctorDocument::finding)
                                .toList())
                .with("missed", missed(diagnosis.missed()))
                .with("not_examined", diagnosis.gaps())
                .toMap();
    }

    public static List<?> rules(List<? extends Rule<?>> rules) {
        return rules.stream()
                .map(rule -> new Fields()
                        .with("id", rule.id())
                        .with("severity", Fields.word(rule.severity()))
                        .with("finds", rule.finds())
                        .with("effect", rule.effect())
                        .toMap())
                .toList();
    }

    static List<?> missed(Map<String, Visit.Miss> missed) {
        return missed.entrySet().stream()
                .map(host -> new Fields()
                        .with("host", host.getKey())
                        .with("status", host.getValue().unreachable() ? "unreachable" : "failed")
                        .with("message", host.getValue().reason())
                        .toMap())
                .toList();
    }

    private static Map<String, @Nullable Object> finding(Finding finding) {
        return new Fields()
                .with("id", finding.id())
                .with("severity", Fields.word(finding.severity()))
                .with("summary", finding.summary())
                .with("file", finding.place().map(Place::file))
                .with("line", finding.place().map(Place::line).filter(line -> line > 0))
                .with("nodes", Hostlist.sorted(finding.nodes(), name -> name))
                .with("effect", finding.effect())
                .with("fix", finding.fix().text())
                .with(
                        "patches",
                        finding.fix().patches().stream()
                                .map(patch -> new Fields()
                                        .with("file", patch.file())
                                        .with("hosts", Hostlist.sorted(patch.hosts(), name -> name))
                                        .with("diff", patch.diff())
                                        .toMap())
                                .toList())
                .with("commands", finding.fix().commands())
                .toMap();
    }
}
