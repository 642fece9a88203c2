package org.woolyprovision.wooly.pool;

import java.util.List;
import java.util.Map;

/** One of the edits that {@code wooly_slurm_plan} registers as {@code partitions}. */
public record PlannedPartition(String name, Map<String, String> set, List<String> unset) {}
