package org.woolyprovision.slurm.doctor;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.woolyprovision.slurm.config.GresCount;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.edit.GresListEdit;
import org.woolyprovision.slurm.edit.NodeEdit;
import org.woolyprovision.slurm.edit.SettingsEdit;
import org.woolyprovision.slurm.syntax.ConfFile;
import org.woolyprovision.slurm.syntax.ConfSource;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.syntax.Grammar;
import org.woolyprovision.slurm.syntax.Statement;
import org.woolyprovision.slurm.version.SlurmVersion;

/**
 * The files of the controller, or of a folder.
 *
 * @param cgroup the text of {@code cgroup.conf}, if there is one
 */
public record SlurmFiles(MendedTree main, SlurmConf conf, MendedTree gres, Optional<ConfFile> cgroup) {

    public static SlurmFiles read(String path, ConfSource source) {
        MendedTree main = MendedTree.of(Grammar.SLURM_CONF, path, source);
        String folder = FileTree.folderOf(path);
        return new SlurmFiles(
                main,
                SlurmConf.of(main.tree()),
                MendedTree.of(Grammar.GRES_CONF, folder + "gres.conf", source),
                source.read(folder + "cgroup.conf").map(bytes -> ConfFile.parse(folder + "cgroup.conf", bytes)));
    }

    public Optional<SlurmVersion> version() {
        return main.tree().source().version();
    }

    /** The line of a cluster-wide setting that counts. */
    public Optional<Statement> line(String key) {
        return conf.line(key);
    }

    /** Why something that seems to be missing from {@code slurm.conf} may not be; empty if all of it was read. */
    public String doubt() {
        return main.partial() || !main.exists() ? "the part of slurm.conf that was not read says otherwise" : "";
    }

    public List<Fix.Patch> setting(String key, String value) {
        return editing(new SettingsEdit(Map.of(key, value), List.of(), Map.of(), Map.of())::applyTo);
    }

    public List<Fix.Patch> adding(String key, List<String> items) {
        return editing(new SettingsEdit(Map.of(), List.of(), Map.of(key, items), Map.of())::applyTo);
    }

    /** Gives the nodes exactly these counts of each name in them, by {@code name} or {@code name:type}. */
    public List<Fix.Patch> counting(Set<String> nodes, Map<String, Long> counts) {
        Map<String, GresCount> wanted = new LinkedHashMap<>();
        counts.forEach((key, count) -> wanted.put(key, new GresCount(count)));
        return editing(
                tree -> new NodeEdit(nodes, new GresListEdit(wanted, List.of(), true), List.of(), List.of(), false)
                        .applyTo(tree));
    }

    public List<Fix.Patch> removing(Set<String> nodes, List<String> gres) {
        return editing(tree ->
                new NodeEdit(nodes, new GresListEdit(Map.of(), gres), List.of(), List.of(), false).applyTo(tree));
    }

    public List<Fix.Patch> editing(Function<FileTree, Map<String, byte[]>> edit) {
        return main.patches(Set.of(), edit);
    }
}
