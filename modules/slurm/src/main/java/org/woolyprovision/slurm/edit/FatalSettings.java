package org.woolyprovision.slurm.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.slurm.config.Clash;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.syntax.ConfSource;
import org.woolyprovision.slurm.syntax.Statement;

/** Keeps an edit from leaving a {@link Clash}. */
final class FatalSettings {
    private FatalSettings() {}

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
        caused.addAll(gaps(after, source));
        caused.removeAll(old);
        caused.removeAll(gaps(before, source));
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

    private static List<Clash> gaps(SlurmConf conf, ConfSource source) {
        return Stream.of(Clash.values())
                .filter(clash -> clash.isGap() && clash.isIn(conf, source))
                .toList();
    }

    private static List<Clash> clashes(SlurmConf conf, ConfSource source) {
        return Stream.of(Clash.values())
                .filter(clash -> !clash.isGap() && clash.isIn(conf, source))
                .toList();
    }
}
