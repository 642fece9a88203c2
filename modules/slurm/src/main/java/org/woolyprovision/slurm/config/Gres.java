package org.woolyprovision.slurm.config;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * One item of a node's {@code Gres}: {@code name[:type][:no_consume][:count]}.
 *
 * @param type empty if it has none
 */
public record Gres(String name, String type, boolean consumed, long count) {
    /** Slurm kills the jobs that hold any of these when the count of one changes. */
    public static final List<String> ON_GPUS = List.of("gpu", "shard", "mps");

    private static final String NOT_CONSUMED = "no_consume";

    /** Reads any item, from a file or from {@code scontrol}, which adds details in parentheses. */
    public static Gres parse(String item) {
        String bare = item.replace(":(null)", "");
        int details = bare.indexOf('(');
        List<String> parts = new ArrayList<>(List.of((details < 0 ? bare : bare.substring(0, details)).split(":", -1)));
        String name = parts.remove(0);
        boolean consumed = !parts.remove(NOT_CONSUMED);
        Optional<GresCount> count = parts.isEmpty() ? Optional.empty() : GresCount.find(parts.get(parts.size() - 1));
        String type = String.join(":", parts.subList(0, parts.size() - (count.isPresent() ? 1 : 0)));
        return new Gres(name, type, consumed, count.map(GresCount::value).orElse(1L));
    }

    public static List<Gres> parseList(String value) {
        return CommaList.split(value).stream()
                .filter(item -> !isStrayFile(item))
                .map(Gres::parse)
                .toList();
    }

    /** Older HyperPod clusters have {@code Gres=gpu:4,file=/dev/nvidia-[0-3]}, whose second item is no resource. */
    public static boolean isStrayFile(String item) {
        return item.regionMatches(true, 0, "file=", 0, "file=".length()) || item.startsWith("/");
    }

    /** The count of each name, over all its types. */
    public static Map<String, Long> totals(List<Gres> items) {
        return items.stream().collect(Collectors.toMap(Gres::name, Gres::count, Long::sum, LinkedHashMap::new));
    }

    /** The counts by {@code name} or {@code name:type}. */
    public static Map<String, Long> byType(List<Gres> items) {
        return items.stream()
                .collect(Collectors.toMap(
                        item -> item.type.isEmpty() ? item.name : item.name + ":" + item.type,
                        Gres::count,
                        Long::sum,
                        LinkedHashMap::new));
    }

    /** Counts by type in a form that is equal for any letter case, as types are to Slurm. */
    public static Map<String, Long> inAnyCase(Map<String, Long> byType) {
        return byType.entrySet().stream()
                .collect(Collectors.toMap(
                        item -> item.getKey().toLowerCase(Locale.ROOT), Map.Entry::getValue, Long::sum));
    }

    @Override
    public String toString() {
        return name + (type.isEmpty() ? "" : ":" + type) + (consumed ? "" : ":" + NOT_CONSUMED) + ":" + count;
    }
}
