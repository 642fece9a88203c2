package org.woolyprovision.slurm.config;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.woolyprovision.slurm.syntax.ConfFile;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.syntax.Memo;
import org.woolyprovision.slurm.syntax.Statement;
import org.woolyprovision.slurm.version.SlurmVersion;

/**
 * What a {@code slurm.conf} and its includes mean. Maps keep the order of the files.
 *
 * @param settings the lines of each cluster-wide key, by lower-case key
 * @param others the entries of the {@code NodeSet}, {@code DownNodes} and {@code FrontendName} lines
 * @param doubts what only some releases refuse
 */
public record SlurmConf(
        Map<String, List<Statement>> settings,
        List<NodeLine> nodeLines,
        Map<String, Node> nodes,
        Map<String, Definition> partitionLines,
        Map<String, Partition> partitions,
        List<String> others,
        List<Doubt> doubts) {
    private static final Memo<List<ConfFile>, SlurmConf> READ = new Memo<>(16);

    /** A form that stops some releases of {@code slurmctld}. */
    public record Doubt(Statement statement, Predicate<SlurmVersion> fatalOn, String form, String remedy) {}

    /** Reads the meaning of a tree, and refuses what would stop {@code slurmctld}. */
    public static SlurmConf of(FileTree tree) {
        SlurmConf conf = READ.get(tree.files(), () -> new SlurmConfReader().read(tree.statements()));
        for (Doubt doubt : conf.doubts) {
            tree.source().version().filter(doubt.fatalOn()).ifPresent(version -> {
                throw doubt.statement()
                        .refuse("Slurm " + version + " does not start with " + doubt.form(), doubt.remedy());
            });
        }
        return conf;
    }

    /** The value in effect for a cluster-wide key, which is the last. */
    public Optional<String> value(String key) {
        return line(key).map(last -> last.line().subject());
    }

    /** The line of a cluster-wide key that counts. */
    public Optional<Statement> line(String key) {
        return lines(key).stream().reduce((earlier, later) -> later);
    }

    public List<String> items(String key) {
        return CommaList.split(value(key).orElse(""));
    }

    public List<Statement> lines(String key) {
        return settings.getOrDefault(key.toLowerCase(Locale.ROOT), List.of());
    }

    public boolean isConfigless() {
        return items("SlurmctldParameters").stream().anyMatch("enable_configless"::equalsIgnoreCase);
    }

    /** The select plugin, which is empty if neither the files nor a version tell. */
    public Optional<String> selectType(Supplier<Optional<SlurmVersion>> version) {
        return value("SelectType").or(() -> version.get().map(SlurmVersion::defaultSelectType));
    }
}
