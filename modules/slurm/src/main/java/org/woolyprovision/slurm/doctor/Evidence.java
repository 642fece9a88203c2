package org.woolyprovision.slurm.doctor;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.why.NodeLoad;
import org.woolyprovision.slurm.why.Snapshot;

/**
 * All that the rules go by.
 *
 * @param live what the controller says; empty for a folder, or if it does not answer
 * @param silence why the controller does not answer
 * @param hosts the controller first; none for a folder
 */
public record Evidence(
        SlurmFiles files,
        Optional<Snapshot> live,
        Optional<String> silence,
        List<SeenHost> hosts,
        List<NodeKind> kinds) {

    public static Evidence of(SlurmFiles files) {
        return of(files, Optional.empty(), Optional.empty(), List.of());
    }

    public static Evidence of(
            SlurmFiles files, Optional<Snapshot> live, Optional<String> silence, List<SeenHost> hosts) {
        return new Evidence(files, live, silence, hosts, NodeKind.all(files, live, hosts));
    }

    public SlurmConf conf() {
        return files.conf();
    }

    Stream<NodeLoad> liveNodes() {
        return live.stream().flatMap(cluster -> cluster.nodes().values().stream());
    }
}
