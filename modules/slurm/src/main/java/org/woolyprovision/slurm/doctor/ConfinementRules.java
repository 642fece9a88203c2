package org.woolyprovision.slurm.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.Node;
import org.woolyprovision.slurm.edit.SettingsEdit;
import org.woolyprovision.slurm.syntax.ConfFile;
import org.woolyprovision.slurm.syntax.FileTree;
import org.woolyprovision.slurm.syntax.Key;
import org.woolyprovision.slurm.syntax.Statement;

/** Whether a job is kept to the GPUs that it was given. */
final class ConfinementRules {

    static final Rule<SlurmFiles> UNCONFINED = Rule.warning(
            "devices-not-constrained",
            "GPUs without all of proctrack/cgroup, task/cgroup and ConstrainDevices=yes.",
            "A job can use GPUs that it was not given, by ignoring CUDA_VISIBLE_DEVICES.",
            ConfinementRules::unconfined);

    private ConfinementRules() {}

    private static Stream<Observation> unconfined(SlurmFiles files) {
        List<String> nodes = files.conf().nodes().values().stream()
                .filter(node -> Gres.totals(node.gres()).containsKey("gpu"))
                .map(Node::name)
                .toList();
        Map<String, String> set = new TreeMap<>();
        if (files.conf()
                .value("ProctrackType")
                .filter(type -> !type.endsWith("cgroup"))
                .isPresent()) {
            set.put("ProctrackType", "proctrack/cgroup");
        }
        List<String> plugins = files.conf().items("TaskPlugin");
        if (plugins.stream().noneMatch(plugin -> plugin.endsWith("cgroup"))) {
            set.put(
                    "TaskPlugin",
                    Stream.concat(Stream.of("task/cgroup"), plugins.stream().filter(plugin -> !plugin.endsWith("none")))
                            .collect(Collectors.joining(",")));
        }
        ConfFile cgroup = files.cgroup()
                .orElseGet(() -> ConfFile.parse(
                        FileTree.folderOf(files.main().tree().main().path()) + "cgroup.conf", new byte[0]));
        Map<String, String> setThere = new TreeMap<>();
        if (last(cgroup, "ConstrainDevices")
                .filter(statement -> Key.isYes(statement.line().subject()))
                .isEmpty()) {
            setThere.put("ConstrainDevices", "yes");
        }
        if (last(cgroup, "CgroupPlugin")
                .filter(statement -> statement.line().subject().equals("disabled"))
                .isPresent()) {
            setThere.put("CgroupPlugin", "autodetect");
        }
        if (nodes.isEmpty() || (set.isEmpty() && setThere.isEmpty())) {
            return Stream.empty();
        }
        List<String> missing = new ArrayList<>(
                set.values().stream().map(value -> value.split(",")[0]).toList());
        Fix fix = Fix.of("Set them, on drained nodes: a change of ProctrackType loses track of running jobs.")
                .with(files.editing(new SettingsEdit(set, List.of(), Map.of(), Map.of())::applyTo));
        ConfFile mended = cgroup;
        for (Map.Entry<String, String> setting : setThere.entrySet()) {
            missing.add(setting.getKey() + "=" + setting.getValue());
            mended = ConfFile.parse(cgroup.path(), with(mended, setting.getKey(), setting.getValue()));
        }
        fix = fix.with(List.of(Fix.Patch.between(cgroup.path(), Set.of(), cgroup.bytes(), mended.bytes())));
        return Stream.of(Observation.of("the settings lack " + String.join(" and ", missing), fix)
                .at(set.keySet().stream()
                        .flatMap(key -> files.line(key).stream())
                        .findFirst()
                        .or(() -> setThere.keySet().stream()
                                .flatMap(key -> last(cgroup, key).stream())
                                .findFirst()))
                .on(nodes)
                .unless(files.doubt()));
    }

    private static Optional<Statement> last(ConfFile file, String key) {
        return file.statements().stream()
                .filter(statement -> statement.line().startsWith(key))
                .reduce((earlier, later) -> later);
    }

    private static byte[] with(ConfFile file, String key, String value) {
        String added = key + "=" + value + "\n";
        return last(file, key)
                .map(statement -> file.bytesWith(
                        statement, raw -> statement.line().with(key, value).raw()))
                .orElseGet(() -> file.statements().isEmpty()
                        ? added.getBytes(UTF_8)
                        : file.bytesWith(
                                file.at(Integer.MAX_VALUE), raw -> raw + (raw.endsWith("\n") ? "" : "\n") + added));
    }
}
