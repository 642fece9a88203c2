package org.woolyprovision.wooly.classic;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.slurm.config.Gres;

/**
 * What Slurm's files should say of one node's GPUs. Nodes with equal offers are edited together.
 *
 * @param gres its items in {@code slurm.conf}, by {@code name} or {@code name:type}
 * @param devices its records of {@code gpu}; none where autodetect finds them
 * @param shards the count of its one record of "shard"; empty where any that it has are to stay
 * @param clearsShards whether its present records of "shard" must go first
 * @param editsRecords whether the {@code gres.conf} that the node has now says something else
 */
public record Offer(
        Map<String, Long> gres,
        List<Devices> devices,
        Optional<Long> shards,
        boolean clearsShards,
        boolean editsRecords) {

    /** Cards of one type. {@code file} is a hostlist, such as {@code /dev/nvidia[0-3]}. */
    public record Devices(String file, Optional<String> type) {

        public Map<String, Object> values() {
            Map<String, Object> values = new LinkedHashMap<>(Map.of("file", file));
            type.ifPresent(text -> values.put("type", text));
            return values;
        }
    }

    /** The count of each name, over all its types. */
    public Map<String, Long> counts() {
        return Gres.totals(gres.entrySet().stream()
                .map(item -> Gres.parse(item.getKey() + ":" + item.getValue()))
                .toList());
    }

    /** As a module's argument takes it again. */
    public Map<String, Object> values() {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("gres", gres);
        values.put("devices", devices.stream().map(Devices::values).toList());
        shards.ifPresent(count -> values.put("shards", count));
        values.put("clears_shards", clearsShards);
        values.put("edits_records", editsRecords);
        return values;
    }
}
