package org.woolyprovision.slurm.cluster;

import java.util.List;

/**
 * A partition that the files define.
 *
 * @param state the controller's, where it knows the partition
 * @param oversubscribe in upper case, such as {@code NO} or {@code FORCE:4}
 * @param hasDefaultMemory whether a job without {@code --mem} gets less than a node's whole RAM by a default
 */
public record ClusterPartition(
        String name,
        List<String> nodes,
        boolean isDefault,
        String state,
        String oversubscribe,
        boolean hasDefaultMemory) {}
