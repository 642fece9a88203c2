package org.woolyprovision.slurm.edit;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.slurm.config.GresCount;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.syntax.Grammar;
import org.woolyprovision.slurm.syntax.OneFile;

/** Short ways to make the edits that several tests need. */
final class Edits {
    private Edits() {}

    static OneFile addPool(OneFile file, Set<String> nodes, long count) {
        GresListEdit gres = new GresListEdit(Map.of("pool", new GresCount(count)), List.of());
        return file.edited(Grammar.SLURM_CONF, new NodeEdit(nodes, gres, List.of("pooled"), List.of(), false)::applyTo);
    }

    static OneFile removePool(OneFile file, Set<String> nodes) {
        GresListEdit gres = new GresListEdit(Map.of(), List.of("pool"));
        return file.edited(Grammar.SLURM_CONF, new NodeEdit(nodes, gres, List.of(), List.of("pooled"), false)::applyTo);
    }

    static OneFile addType(OneFile file) {
        SettingsEdit edit = new SettingsEdit(Map.of(), List.of(), Map.of("GresTypes", List.of("pool")), Map.of());
        return file.edited(Grammar.SLURM_CONF, edit::applyTo);
    }

    /** A count of 0 removes the record. */
    static OneFile describePool(OneFile file, Set<String> nodes, long count, Set<String> allNodes) {
        WantedGres wanted = new WantedGres(
                "pool", Optional.empty(), Optional.empty(), Optional.of(new GresCount(count)), Optional.empty());
        GresEdit edit = new GresEdit(Optional.of(nodes), wanted, count > 0);
        return file.edited(Grammar.GRES_CONF, tree -> edit.applyTo(tree, () -> allNodes));
    }

    static SlurmConf meaning(OneFile file) {
        return SlurmConf.of(file.tree(Grammar.SLURM_CONF));
    }
}
