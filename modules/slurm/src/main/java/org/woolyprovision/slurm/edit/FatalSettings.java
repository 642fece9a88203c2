package org.woolyprovision.slurm.edit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.syntax.ConfSource;
import org.woolyprovision.slurm.syntax.Statement;

/** Settings that parse, but with which {@code slurmctld} does not start. */
final class FatalSettings {
    private FatalSettings() {}

    private record Clash(String key, String circumstance, String remedy) {}

    /** Refuses files whose settings clash, with the line. */
    static void refuse(SlurmConf conf, ConfSource source) {
        clashes(conf, source).stream().findFirst().ifPresent(clash -> {
            List<Statement> lines = conf.lines(clash.key());
            throw lines.get(lines.size() - 1)
                    .refuse("slurmctld does not start " + clash.circumstance(), clash.remedy());
        });
    }

    /** Refuses what an edit of the settings brings about. A fragment may be edited, and a clash mended. */
    static void refuse(SlurmConf before, SlurmConf after, ConfSource source) {
        List<Clash> old = clashes(before, source);
        List<Clash> left = clashes(after, source);
        List<Clash> caused = new ArrayList<>(left);
        caused.addAll(gaps(after));
        caused.removeAll(old);
        caused.removeAll(gaps(before));
        if (!caused.isEmpty()) {
            throw new InputException(caused.stream()
                    .map(clash -> Diagnostic.of("slurmctld would not start " + clash.circumstance())
                            .withRemedy(clash.remedy()))
                    .toList());
        }
        if (left.size() == old.size()) {
            refuse(before, source);
        }
    }

    private static List<Clash> gaps(SlurmConf conf) {
        List<Clash> gaps = new ArrayList<>();
        if (conf.value("ClusterName").isEmpty()) {
            gaps.add(new Clash("ClusterName", "without ClusterName", "keep it"));
        }
        if (conf.value("SlurmctldHost").or(() -> conf.value("ControlMachine")).isEmpty()) {
            gaps.add(new Clash("SlurmctldHost", "without SlurmctldHost", "keep it"));
        }
        return gaps;
    }

    private static List<Clash> clashes(SlurmConf conf, ConfSource source) {
        List<Clash> clashes = new ArrayList<>();
        boolean shared = !Collections.disjoint(conf.items("GresTypes"), List.of("shard", "mps"));
        if (shared
                && conf.selectType(source::version)
                        .filter(type -> !type.endsWith("cons_tres"))
                        .isPresent()) {
            clashes.add(new Clash(
                    "GresTypes",
                    "with shard or mps and another SelectType than select/cons_tres",
                    "change SelectType first, at a time when no job runs"));
        }
        if (shared && !conf.items("GresTypes").contains("gpu")) {
            clashes.add(new Clash("GresTypes", "with shard or mps in GresTypes and no gpu", "have gpu there too"));
        }
        if (conf.items("AccountingStorageTRES").stream().anyMatch(item -> item.startsWith("gres/"))
                && !conf.value("AccountingStorageType").orElse("").endsWith("slurmdbd")) {
            clashes.add(new Clash(
                    "AccountingStorageTRES",
                    "with a GRES in AccountingStorageTRES and no slurmdbd",
                    "leave it out, or set AccountingStorageType=accounting_storage/slurmdbd"));
        }
        if (conf.value("SelectType").filter("select/cons_res"::equals).isPresent()
                && source.version().filter(version -> version.isAtLeast(23, 11)).isPresent()) {
            clashes.add(new Clash("SelectType", "with select/cons_res, which 23.11 dropped", "use select/cons_tres"));
        }
        return clashes;
    }
}
