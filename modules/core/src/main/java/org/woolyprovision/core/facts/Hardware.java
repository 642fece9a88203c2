package org.woolyprovision.core.facts;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Processors, memory and the firmware's description of the machine. */
final class Hardware {
    static final String DMI = "/sys/devices/virtual/dmi/id/";
    private static final List<String> DMI_NAMES =
            List.of(("bios_date bios_vendor bios_version board_asset_tag board_name"
                            + " board_serial board_vendor board_version chassis_asset_tag chassis_serial chassis_vendor"
                            + " chassis_version product_name product_serial product_uuid product_version")
                    .split(" "));
    private static final Set<String> PROCESSOR_NAMES =
            Set.of("processor", "Processor", "vendor_id", "Vendor", "model name", "cpu");

    private Hardware() {}

    static Map<String, Object> facts(Answers answers) {
        Map<String, Object> facts = new HashMap<>(processors(answers));
        facts.putAll(memory(answers));
        DMI_NAMES.forEach(name -> facts.put(name, answers.find(DMI + name).orElse("NA")));
        facts.put("system_vendor", answers.find(DMI + "sys_vendor").orElse("NA"));
        Answers.number(answers.text("/proc/uptime").replaceFirst("\\..*", ""))
                .ifPresent(seconds -> facts.put("uptime_seconds", seconds));
        facts.put("mounts", Mounts.of(answers));
        return facts;
    }

    static Map<String, Object> load(Answers answers) {
        Map<String, Object> load = new LinkedHashMap<>();
        for (List<String> row : answers.rows("/proc/loadavg")) {
            load.put("1m", Double.valueOf(row.get(0)));
            load.put("5m", Double.valueOf(row.get(1)));
            load.put("15m", Double.valueOf(row.get(2)));
        }
        return load.isEmpty() ? Map.of() : Map.of("loadavg", load);
    }

    /** Where cpuinfo names no sockets, as on ARM, Ansible counts each processor as one. */
    private static Map<String, Object> processors(Answers answers) {
        List<String> described = new ArrayList<>();
        Map<String, List<String>> values = new HashMap<>();
        answers.text("/proc/cpuinfo")
                .lines()
                .map(line -> line.split(":", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> {
                    values.computeIfAbsent(pair[0].strip(), key -> new ArrayList<>())
                            .add(pair[1].strip());
                    if (PROCESSOR_NAMES.contains(pair[0].strip())) {
                        described.add(pair[1].strip());
                    }
                });
        long listed = values.getOrDefault("processor", List.of()).size();
        long sockets = Set.copyOf(values.getOrDefault("physical id", List.of())).size();
        long count = sockets == 0 ? listed : sockets;
        long cores = firstCount(values, "cpu cores");
        long threads = (long) Math.rint((double) firstCount(values, "siblings") / cores);
        Map<String, Object> facts = new HashMap<>();
        facts.put("processor", described);
        facts.put("processor_count", count);
        facts.put("processor_cores", cores);
        facts.put("processor_threads_per_core", threads);
        facts.put("processor_vcpus", count * cores * threads);
        facts.put("processor_nproc", Answers.number(answers.text("nproc")).orElse(listed));
        values.getOrDefault("flags", List.of()).stream()
                .findFirst()
                .ifPresent(flags -> facts.put("flags", List.of(flags.split(" "))));
        return facts;
    }

    private static long firstCount(Map<String, List<String>> values, String key) {
        return Answers.number(values.getOrDefault(key, List.of("")).get(0))
                .filter(count -> count > 0)
                .orElse(1L);
    }

    private static Map<String, Object> memory(Answers answers) {
        Map<String, String> said = answers.pairs("/proc/meminfo", ":");
        Function<String, Long> mebibytes = name ->
                Answers.number(said.getOrDefault(name, "").replace(" kB", "")).orElse(0L) / 1024;
        long total = mebibytes.apply("MemTotal");
        long free = mebibytes.apply("MemFree");
        long reclaimable = free + mebibytes.apply("Cached") + mebibytes.apply("Buffers");
        long swap = mebibytes.apply("SwapTotal");
        long swapFree = mebibytes.apply("SwapFree");
        Map<String, Object> parts = new TreeMap<>();
        parts.put("real", new TreeMap<>(Map.of("total", total, "used", total - free, "free", free)));
        parts.put("nocache", new TreeMap<>(Map.of("used", total - reclaimable, "free", reclaimable)));
        parts.put(
                "swap",
                new TreeMap<>(Map.of(
                        "total",
                        swap,
                        "used",
                        swap - swapFree,
                        "free",
                        swapFree,
                        "cached",
                        mebibytes.apply("SwapCached"))));
        return Map.of(
                "memtotal_mb",
                total,
                "memfree_mb",
                free,
                "swaptotal_mb",
                swap,
                "swapfree_mb",
                swapFree,
                "memory_mb",
                parts);
    }
}
