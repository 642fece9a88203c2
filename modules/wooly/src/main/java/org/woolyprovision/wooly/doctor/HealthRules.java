package org.woolyprovision.wooly.doctor;

import java.util.List;
import java.util.stream.Stream;
import org.woolyprovision.slurm.doctor.Fix;
import org.woolyprovision.slurm.doctor.Rule;
import org.woolyprovision.wooly.gpu.Gpu;

/** The driver and the cards. */
final class HealthRules {
    private static final String NO_CUDA = "CUDA fails in every job on the node.";

    static final Rule<GpuNode> SICK = Rule.error(
            "gpus-unusable",
            "A GPU node whose driver is missing, not loaded or at odds with its libraries, or where nvidia-smi hangs or has lost a card.",
            NO_CUDA,
            node -> node.machine().gpus().problem().stream()
                    .filter(problem -> (node.count("gpu") > 0 || node.pool() > 0)
                            && !node.machine().has("in_job"))
                    .map(problem -> node.observe(problem)
                            .unless(
                                    node.machine().gpus().lacksDriver() && node.pool() == 0
                                            ? "its GPUs are another maker's"
                                            : "")));

    static final Rule<GpuNode> FABRIC = Rule.error(
            "fabric-not-ready",
            "An NVSwitch machine whose fabric stays \"In Progress\".",
            NO_CUDA,
            node -> node.when(
                    node.machine().get("fabric").contains("In Progress"),
                    () -> node.observe(
                            "the GPUs' fabric is still \"In Progress\"",
                            Fix.of("Install the nvidia-fabricmanager of the driver's own version, and start it."))));

    static final Rule<GpuNode> TOO_OLD = Rule.error(
            "driver-too-old",
            "A driver that is too old for the server's image.",
            "The server cannot use the GPUs, and Wooly jobs fail.",
            node -> driver(node)
                    .flatMap(driver -> node.setup().drivers().problem(driver, image(node)).stream())
                    .map(node::observe));

    static final Rule<GpuNode> OLDER = Rule.note(
            "driver-older-than-image",
            "A driver that is older than the one which the image's CUDA came with, or cannot be compared with it.",
            "Newer features of CUDA may fail.",
            node -> driver(node)
                    .flatMap(driver -> node.setup().drivers().warning(driver, image(node)).stream())
                    .map(node::observe));

    static final Rule<GpuNode> CONFINED = Rule.warning(
            "login-in-a-job",
            "An SSH login that pam_slurm_adopt has put into a job.",
            "Nothing for users. This program sees only that job's GPUs, so they were not checked, and apply could size the pool wrongly.",
            node -> node.when(
                    node.machine().has("in_job"),
                    () -> node.observe(
                            "this login has landed in a job's cgroup",
                            Fix.of(
                                    "Log in as a user who has no job there, and whom PAM lets in before pam_slurm_adopt."))));

    static final Rule<GpuNode> ADOPTS = Rule.note(
            "login-needs-a-job",
            "pam_slurm_adopt in a GPU node's sshd.",
            "Nothing for users. An admin's login may be refused, or see only a job's GPUs.",
            node -> node.when(
                    node.machine().has("adopts")
                            && !node.machine().has("in_job")
                            && !node.cards().isEmpty(),
                    () -> node.observe(
                            "sshd uses pam_slurm_adopt",
                            Fix.of("Keep this program's user exempt from it, and run no job as that user."))));

    static final List<Rule<GpuNode>> ALL = List.of(SICK, FABRIC, TOO_OLD, OLDER, CONFINED, ADOPTS);

    private HealthRules() {}

    private static Stream<String> driver(GpuNode node) {
        return node.cards().stream().limit(node.pool() > 0 ? 1 : 0).map(Gpu::driver);
    }

    private static String image(GpuNode node) {
        return node.machine().has("image")
                ? node.machine().get("image")
                : node.setup().text("wooly_server_image");
    }
}
