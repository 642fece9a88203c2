package org.woolyprovision.slurm.doctor;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.Node;
import org.woolyprovision.slurm.edit.SettingsEdit;
import org.woolyprovision.slurm.syntax.Key;

/** Whether a job is kept to the GPUs that it was given. */
final class ConfinementRules {

    static final Rule<SlurmFiles> UNCONFINED = Rule.warning(
            "devices-not-constrained",
            "GPUs without all of proctrack/cgroup, task/cgroup, ConstrainDevices=yes and a CgroupPlugin that is not disabled.",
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
        CgroupConf cgroup = CgroupConf.of(files);
        Map<String, String> setThere = new TreeMap<>();
        if (!Key.isYes(cgroup.value("ConstrainDevices"))) {
            setThere.put("ConstrainDevices", "yes");
        }
        if (cgroup.value("CgroupPlugin").equals("disabled")) {
            setThere.put("CgroupPlugin", "autodetect");
        }
        if (nodes.isEmpty() || (set.isEmpty() && setThere.isEmpty())) {
            return Stream.empty();
        }
        List<String> missing = new ArrayList<>(
                set.values().stream().map(value -> value.split(",")[0]).toList());
        Fix fix = Fix.of("Set them, on drained nodes: a change of ProctrackType loses track of running jobs.")
                .with(files.editing(new SettingsEdit(set, List.of(), Map.of(), Map.of())::applyTo));
        CgroupConf mended = cgroup;
        for (Map.Entry<String, String> setting : setThere.entrySet()) {
            missing.add(setting.getKey() + "=" + setting.getValue());
            mended = mended.with(setting.getKey(), setting.getValue());
        }
        fix = fix.with(List.of(cgroup.patchTo(mended)));
        return Stream.of(Observation.of("the settings lack " + String.join(" and ", missing), fix)
                .at(set.keySet().stream()
                        .flatMap(key -> files.line(key).stream())
                        .findFirst()
                        .or(() -> setThere.keySet().stream()
                                .flatMap(key -> cgroup.line(key).stream())
                                .findFirst()))
                .on(nodes)
                .unless(files.doubt()));
    }
}
