package org.woolyprovision.slurm.doctor;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.woolyprovision.slurm.config.GresConf;
import org.woolyprovision.slurm.jobs.Rows;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.syntax.Statement;
import org.woolyprovision.slurm.version.SlurmVersion;

/**
 * How a node is to find its GPUs by itself.
 *
 * @param kind such as {@code nvml}; empty if it is not to
 */
public record Autodetect(String kind, Standing standing, Optional<Statement> line) {
    private static final Set<String> KINDS = Set.of("nvml", "nvidia", "rsmi", "oneapi", "nrt");

    public enum Standing {
        OFF,
        WORKS,
        /** Only the node's build can tell. */
        UNPROVEN,
        UNAVAILABLE
    }

    /** {@code plugins} are those of the node's build; none if they are not known. */
    static Autodetect of(Optional<Statement> line, Set<String> plugins, Optional<SlurmVersion> version) {
        String kind = line.flatMap(statement -> statement.line().value("AutoDetect"))
                .orElse("off")
                .toLowerCase(Locale.ROOT)
                .replaceFirst(",.*", "");
        Standing standing;
        if (kind.equals("off")) {
            standing = Standing.OFF;
        } else if (!plugins.isEmpty()) {
            standing = plugins.contains(kind) ? Standing.WORKS : Standing.UNAVAILABLE;
        } else if (kind.equals("nvidia") && version.isPresent()) {
            standing = version.get().isAtLeast(24, 11) ? Standing.WORKS : Standing.UNAVAILABLE;
        } else {
            standing = KINDS.contains(kind) ? Standing.UNPROVEN : Standing.UNAVAILABLE;
        }
        return new Autodetect(standing == Standing.OFF ? "" : kind, standing, line);
    }

    /** The line that counts for each node: one that names it outranks one for all. */
    static Function<String, Optional<Statement>> linesOf(FileTree tree) {
        Map<String, Statement> lines = new HashMap<>();
        tree.statements().stream()
                .filter(statement -> statement.line().entry("AutoDetect").isPresent())
                .forEach(statement -> statement
                        .line()
                        .value("NodeName")
                        .map(Rows::names)
                        .orElse(Set.of(GresConf.OTHER_NODE))
                        .forEach(node -> lines.put(node, statement)));
        return node -> Optional.ofNullable(lines.getOrDefault(node, lines.get(GresConf.OTHER_NODE)));
    }

    /** Whether {@code gres.conf} alone says which GPUs there are. */
    boolean findsNothing() {
        return standing == Standing.OFF || standing == Standing.UNAVAILABLE;
    }
}
