package org.woolyprovision.slurm.edit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.syntax.ConfSource;

/** Settings that parse, but with which {@code slurmctld} does not start. */
final class FatalSettings {
    private FatalSettings() {}

    /** Refuses only what the edit brings about, so that a fragment can be edited and a broken file mended. */
    static void refuseNew(SlurmConf before, SlurmConf after, ConfSource source) {
        List<Diagnostic> problems = problems(after, source);
        problems.removeAll(problems(before, source));
        if (!problems.isEmpty()) {
            throw new InputException(problems);
        }
    }

    private static List<Diagnostic> problems(SlurmConf conf, ConfSource source) {
        List<Diagnostic> problems = new ArrayList<>();
        if (conf.value("ClusterName").isEmpty()) {
            problems.add(problem("without ClusterName", "keep it"));
        }
        if (conf.value("SlurmctldHost").or(() -> conf.value("ControlMachine")).isEmpty()) {
            problems.add(problem("without SlurmctldHost", "keep it"));
        }
        if (!Collections.disjoint(conf.items("GresTypes"), List.of("shard", "mps"))
                && conf.selectType(source::version)
                        .filter(type -> !type.endsWith("cons_tres"))
                        .isPresent()) {
            problems.add(problem(
                    "with shard or mps and another SelectType than select/cons_tres",
                    "change SelectType first, at a time when no job runs"));
        }
        if (conf.items("AccountingStorageTRES").stream().anyMatch(item -> item.startsWith("gres/"))
                && !conf.value("AccountingStorageType").orElse("").endsWith("slurmdbd")) {
            problems.add(problem(
                    "with a GRES in AccountingStorageTRES and no slurmdbd",
                    "leave it out, or set AccountingStorageType=accounting_storage/slurmdbd"));
        }
        return problems;
    }

    private static Diagnostic problem(String circumstance, String remedy) {
        return Diagnostic.of("slurmctld would not start " + circumstance).withRemedy(remedy);
    }
}
