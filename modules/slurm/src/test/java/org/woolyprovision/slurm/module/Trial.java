package org.woolyprovision.slurm.module;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.woolyprovision.slurm.config.SlurmConf;

/** Edits that fit any site's files, and use all four modules. */
public record Trial(Set<String> nodes, Optional<String> partition) {

    /** Takes about half of the nodes, at least one if there is any, and a partition. */
    public static Trial on(ConfFolder folder, long seed) {
        Random random = new Random(seed);
        SlurmConf conf = folder.meaning();
        List<String> names = new ArrayList<>(conf.nodes().keySet());
        Collections.shuffle(names, random);
        List<String> partitions = List.copyOf(conf.partitions().keySet());
        return new Trial(
                new TreeSet<>(names.subList(0, (names.size() + 1) / 2)),
                partitions.isEmpty()
                        ? Optional.empty()
                        : Optional.of(partitions.get(random.nextInt(partitions.size()))));
    }

    /** The count in {@code gres.conf} is the smaller, because {@code slurmd} makes up for a missing record. */
    public ConfFolder addPool(ConfFolder folder) {
        ConfFolder edited = folder.edited("slurm_conf", "{add: {GresTypes: pool}}")
                .edited("slurm_node", "{name: %s, gres: {pool: 9}, features: pooled}".formatted(list()))
                .edited("slurm_gres", "{nodes: %s, name: pool, count: 7, flags: CountOnly}".formatted(list()));
        return editPartition(edited, "set: {GraceTime: 17}");
    }

    public ConfFolder removePool(ConfFolder folder) {
        return editPartition(folder, "unset: GraceTime")
                .edited("slurm_gres", "{nodes: %s, name: pool, state: absent}".formatted(list()))
                .edited("slurm_node", "{name: %s, remove_gres: pool, remove_features: pooled}".formatted(list()))
                .edited("slurm_conf", "{remove: {GresTypes: pool}}");
    }

    /** Gives the nodes an H100 and two L40S, whatever GPUs they had. */
    public ConfFolder replaceGpus(ConfFolder folder) {
        String devices = "[{type: h100, file: /dev/nvidia0}, {type: l40s, file: '/dev/nvidia[1-2]'}]";
        return folder.edited(
                        "slurm_node",
                        "{name: %s, gres: {'gpu:h100': 1, 'gpu:l40s': 2}, exact_types: true}".formatted(list()))
                .edited("slurm_gres", "{nodes: %s, name: gpu, devices: %s}".formatted(list(), devices));
    }

    private ConfFolder editPartition(ConfFolder folder, String edit) {
        return partition
                .map(name -> folder.edited("slurm_partition", "{name: '%s', %s}".formatted(name, edit)))
                .orElse(folder);
    }

    private String list() {
        return "'" + String.join(",", nodes) + "'";
    }
}
