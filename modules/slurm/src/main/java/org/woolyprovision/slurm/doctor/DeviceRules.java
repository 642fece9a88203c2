package org.woolyprovision.slurm.doctor;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.slurm.cluster.ClusterNode;
import org.woolyprovision.slurm.config.CommaList;
import org.woolyprovision.slurm.config.GresCount;
import org.woolyprovision.slurm.config.Node;
import org.woolyprovision.slurm.syntax.Line;

/** Whether jobs are told which GPUs are theirs. All as seen on 22.05 and 24.11. */
final class DeviceRules {
    private static final String INVALID =
            "Slurm drains the node as invalid. Where it still runs jobs, their CUDA_VISIBLE_DEVICES is empty and they collide on one GPU.";

    static final Rule<NodeKind> NO_FILES = Rule.error(
            "gpu-without-files",
            "GPUs in slurm.conf with neither File= nor AutoDetect in gres.conf.",
            INVALID,
            kind -> lacksFiles(kind, Autodetect.Standing.OFF)
                    .map(same -> kind.observe(
                            "gpu",
                            "slurm.conf has gpu:" + kind.count("gpu") + ", and "
                                    + (kind.gres().exists()
                                            ? "gres.conf names no device file for them"
                                            : "there is no gres.conf"),
                            kind.namingDevices())));

    static final Rule<NodeKind> UNAVAILABLE = Rule.error(
            "autodetect-unavailable",
            "GPUs that are left to an AutoDetect which this build of Slurm lacks.",
            INVALID,
            kind -> lacksFiles(kind, Autodetect.Standing.UNAVAILABLE)
                    .map(same -> kind.observe(
                                    "gpu",
                                    "this Slurm has no AutoDetect="
                                            + kind.autodetect().kind() + ", so it finds no GPU",
                                    kind.namingDevices())
                            .at(kind.autodetect().line())));

    static final Rule<NodeKind> UNPROVEN = Rule.warning(
            "autodetect-unproven",
            "GPUs that are left to AutoDetect, where the node's build was not seen. Debian's and many RPMs lack nvml.",
            "If the build lacks it: " + INVALID,
            kind -> lacksFiles(kind, Autodetect.Standing.UNPROVEN)
                    .filter(same -> kind.doubt().isEmpty())
                    .map(same -> kind.observe(
                                    "gpu",
                                    "the GPUs are found only if the node's Slurm was built with "
                                            + kind.autodetect().kind(),
                                    new Fix(
                                            "Check that \"slurmd -G\" on the node shows them. If not, name their files.",
                                            kind.namingDevices().patches(),
                                            List.of()))
                            .at(kind.autodetect().line())));

    static final Rule<NodeKind> HIDDEN = Rule.error(
            "gpu-hidden-from-jobs",
            "Flags=CountOnly or no_gpu_env on a GPU.",
            "GPUs are counted, but CUDA_VISIBLE_DEVICES is empty in jobs, and they collide on one GPU.",
            kind -> kind.recordsOf("gpu").stream()
                    .filter(record -> kind.count("gpu") > 0
                            && (record.hasFile() || !kind.autodetect().findsNothing()))
                    .flatMap(record -> flags(record.line()).filter(DeviceRules::hides))
                    .limit(1)
                    .map(flag -> kind.observe(
                                    "gpu",
                                    "with Flags=" + flag + ", Slurm does not tell jobs which GPUs are theirs",
                                    Fix.of("Take the flag off.").with(kind.changing("gpu", DeviceRules::shown)))
                            .unless(flag.equalsIgnoreCase("CountOnly") ? "" : "your prolog or device cgroups do")));

    static final Rule<NodeKind> CORES = Rule.warning(
            "gpu-cores-beyond-node",
            "Cores= in gres.conf past the node's last core; it counts cores, not threads.",
            "24.11 drains the node as invalid. 22.05 logs an error and ties the GPU to no core.",
            kind -> kind.nodes().stream()
                    .limit(1)
                    .flatMap(name ->
                            Stream.ofNullable(kind.files().conf().nodes().get(name)))
                    .filter(node -> kind.count("gpu") > 0
                            && (node.settings().containsKey("cpus")
                                    || node.settings().containsKey("corespersocket")))
                    .map(DeviceRules::cores)
                    .filter(cores -> kind.recordsOf("gpu").stream()
                            .flatMap(record -> Stream.of(
                                    record.line().value("Cores").orElse("").split("\\D+")))
                            .flatMap(number -> GresCount.find(number).stream())
                            .anyMatch(core -> core.value() >= cores))
                    .map(cores -> kind.observe(
                            "gpu",
                            "Cores= goes past the node's " + cores + " cores",
                            Fix.of("Take Cores= off, or number the cores from 0 to " + (cores - 1) + ".")
                                    .with(kind.changing("gpu", line -> line.without("Cores"))))));

    static final List<Rule<NodeKind>> ALL = List.of(NO_FILES, UNAVAILABLE, UNPROVEN, HIDDEN, CORES);

    private DeviceRules() {}

    private static Stream<NodeKind> lacksFiles(NodeKind kind, Autodetect.Standing standing) {
        return Stream.of(kind)
                .filter(same -> kind.count("gpu") > 0
                        && !kind.hasGpuFiles()
                        && kind.autodetect().standing() == standing);
    }

    private static long cores(Node node) {
        long threads = GresCount.find(node.settings().getOrDefault("threadspercore", ""))
                .map(GresCount::value)
                .orElse(1L);
        long byLayout = ClusterNode.of(
                        new Node(
                                node.name(),
                                List.of(),
                                List.of(),
                                Map.of(),
                                node.settings().entrySet().stream()
                                        .filter(setting -> !setting.getKey().equals("cpus")
                                                || !node.settings().containsKey("corespersocket"))
                                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue))),
                        List.of(),
                        Optional.empty())
                .cpus();
        return byLayout / Math.max(1, threads);
    }

    private static Stream<String> flags(Line line) {
        return CommaList.split(line.value("Flags").orElse("")).stream();
    }

    private static boolean hides(String flag) {
        return flag.equalsIgnoreCase("CountOnly") || flag.equalsIgnoreCase("no_gpu_env");
    }

    private static Line shown(Line line) {
        String kept = flags(line).filter(flag -> !hides(flag)).collect(Collectors.joining(","));
        return kept.isEmpty() ? line.without("Flags") : line.with("Flags", kept);
    }
}
