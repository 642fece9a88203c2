package org.woolyprovision.wooly.classic;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.GresRecord;
import org.woolyprovision.slurm.hostlist.Hostlist;

/**
 * A node's cards beside what Slurm's files say of them. What works is kept, and only the rest is written.
 *
 * @param declared its items in {@code slurm.conf}, by {@code name} or {@code name:type}
 * @param records all that it reads in {@code gres.conf}
 * @param detected the device files that slurmd's autodetect finds, where the records give none
 */
public record NodeGpus(List<Card> cards, Map<String, Long> declared, List<GresRecord> records, Set<String> detected) {
    /** As {@code wooly_gpu_type}, it asks for GPUs without a type. */
    public static final String NO_TYPE = "none";

    public Offer offer(Optional<String> type, Optional<Long> shardsPerGpu) {
        GpuTypes naming = new GpuTypes(cards, declaredTypes(), named("gpu"));
        Map<Card, String> types = spelledAlike(type.map(this::allAs).orElseGet(naming::assign));
        boolean bare = type.isEmpty() && declared.containsKey("gpu") && !naming.declaresTypes();
        Map<String, Long> gres = new LinkedHashMap<>();
        types.values().forEach(each -> gres.merge(bare || each.isEmpty() ? "gpu" : "gpu:" + each, 1L, Long::sum));
        boolean asDeclared = Gres.inAnyCase(gres).equals(Gres.inAnyCase(items("gpu")));
        boolean autodetects = detected.equals(files()) && asDeclared;
        boolean works = autodetects || isRecorded(types);
        List<Offer.Devices> devices = autodetects ? List.of() : devices(types);
        refuseStraySharing(shardsPerGpu.isPresent());
        if (shardsPerGpu.isEmpty()) {
            return new Offer(gres, devices, Optional.empty(), false, !works);
        }
        long total = shardsPerGpu.get() * cards.size();
        boolean dealt = hasShards(shardsPerGpu.get());
        boolean kept = dealt
                && asDeclared
                && items("shard").values().stream().mapToLong(Long::longValue).sum() == total;
        gres.putAll(kept ? items("shard") : Map.of("shard", total));
        boolean plain = named("shard").stream()
                .allMatch(record -> !record.hasFile() && record.type().isEmpty());
        return new Offer(
                gres,
                devices,
                kept && !plain ? Optional.empty() : Optional.of(total),
                !kept && !plain,
                !works || !(kept || (plain && dealt)));
    }

    /** Whether a job that holds one of the node's GPUs could be killed by the offer, whatever the counts. */
    public boolean isRearrangedBy(Offer offer) {
        return !items("gpu").isEmpty()
                && (offer.editsRecords()
                        || !Gres.inAnyCase(declared)
                                .entrySet()
                                .containsAll(Gres.inAnyCase(offer.gres()).entrySet()));
    }

    private boolean isRecorded(Map<Card, String> types) {
        Map<String, GresRecord> recorded = new LinkedHashMap<>();
        for (GresRecord record : named("gpu")) {
            if (record.count() != record.files().size() || record.isCountOnly()) {
                return false;
            }
            record.files().forEach(file -> recorded.put(file, record));
        }
        return recorded.keySet().equals(files())
                && types.entrySet().stream()
                        .allMatch(card -> Objects.requireNonNull(
                                        recorded.get(card.getKey().file()))
                                .hasType(Optional.of(card.getValue())));
    }

    /** Another letter case is no second type, so each keeps the spelling of {@code slurm.conf}, or its first. */
    private Map<Card, String> spelledAlike(Map<Card, String> types) {
        Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        declaredTypes().forEach(type -> spellings.putIfAbsent(type, type));
        types.replaceAll((card, type) -> spellings.computeIfAbsent(type, first -> first));
        return types;
    }

    private Map<Card, String> allAs(String type) {
        if (!type.equals(NO_TYPE) && cards.stream().map(Card::model).distinct().count() > 1) {
            throw new TaskFailure("wooly_gpu_type is one name, and the node has several models of GPU."
                    + "\nUnset it for this host, and each model gets a type of its own.");
        }
        Map<Card, String> types = new LinkedHashMap<>();
        cards.forEach(card -> types.put(card, type.equals(NO_TYPE) ? "" : type));
        return types;
    }

    private static List<Offer.Devices> devices(Map<Card, String> types) {
        Map<String, List<String>> files = new LinkedHashMap<>();
        types.forEach((card, type) ->
                files.computeIfAbsent(type, key -> new ArrayList<>()).add(card.file()));
        return files.entrySet().stream()
                .map(group -> new Offer.Devices(
                        Hostlist.compress(group.getValue()),
                        Optional.of(group.getKey()).filter(type -> !type.isEmpty())))
                .toList();
    }

    /** Slurm deals a count without files out evenly. */
    private boolean hasShards(long each) {
        List<GresRecord> shards = named("shard");
        if (shards.size() == 1 && !shards.get(0).hasFile()) {
            return shards.get(0).count() == each * cards.size();
        }
        return shards.stream()
                        .allMatch(record ->
                                record.count() == each * record.files().size())
                && shards.stream()
                        .flatMap(record -> record.files().stream())
                        .collect(Collectors.toSet())
                        .equals(files());
    }

    private void refuseStraySharing(boolean setsShards) {
        if (setsShards && !items("mps").isEmpty()) {
            throw new TaskFailure("Slurm shares this node's GPUs as \"mps\", and takes only one of mps and shard."
                    + "\nTake mps off the node, or move the host from shard_nodes to gpu_nodes.");
        }
        for (GresRecord record : records) {
            boolean stays = record.is("mps") || (record.is("shard") && !setsShards);
            if (stays && !files().containsAll(record.files())) {
                throw new TaskFailure("gres.conf gives " + record.name() + " the files "
                        + Hostlist.compress(record.files()) + ", and the node's GPUs are " + Hostlist.compress(files())
                        + ".\nMend that line by hand.");
            }
        }
    }

    private Set<String> files() {
        return cards.stream().map(Card::file).collect(Collectors.toSet());
    }

    private List<GresRecord> named(String name) {
        return records.stream().filter(record -> record.is(name)).toList();
    }

    private Set<String> declaredTypes() {
        return items("gpu").keySet().stream()
                // Slurm takes a file= that was written after the count for part of the type.
                .map(key -> key.replaceFirst("(?i)(:\\d+)?:file=.*", "").replaceFirst("^gpu:?", ""))
                .collect(Collectors.toSet());
    }

    private Map<String, Long> items(String name) {
        Map<String, Long> items = new LinkedHashMap<>(declared);
        items.keySet().removeIf(key -> !key.equals(name) && !key.startsWith(name + ":"));
        return items;
    }
}
