package org.woolyprovision.wooly.pool;

import java.util.List;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.slurm.config.SlurmConf;

/** Amazon SageMaker HyperPod, whose auto-resume restarts a job after a node's fault. */
final class HyperPod {
    private static final HostPath DESCRIPTION = new HostPath("/opt/ml/config/resource_config.json");
    private static final HostPath CONF = new HostPath("/opt/slurm/etc/slurm.conf");

    private HyperPod() {}

    /** The image's date cannot be asked of the host, so every HyperPod gets the warning. */
    static List<String> warnings(HostView host, SlurmConf conf) {
        // ParallelCluster has the same folder, but names its nodes after their queues.
        boolean found = host.stat(DESCRIPTION).exists()
                || (host.stat(CONF).exists()
                        && conf.nodes().keySet().stream().anyMatch(name -> name.matches("ip(-\\d+){4}")));
        return found
                ? List.of(
                        "this looks like SageMaker HyperPod. On its images from before 20 August 2024, GRES on a node"
                                + " stops auto-resume.\nIf yours is that old and jobs use --auto-resume, update the cluster's software.")
                : List.of();
    }
}
