package org.woolyprovision.wooly.pool;

import java.util.Map;
import java.util.Optional;

/**
 * What the admin has asked for of the partitions.
 *
 * @param dedicated a partition's name, by the inventory's group whose nodes it is for; empty for none
 */
public record PartitionWishes(Map<String, String> dedicated, Optional<Long> defaultMemPerCpu, boolean removeExclusive) {

    Optional<String> partitionOf(String group) {
        return Optional.ofNullable(dedicated.get(group)).filter(name -> !name.isEmpty());
    }
}
