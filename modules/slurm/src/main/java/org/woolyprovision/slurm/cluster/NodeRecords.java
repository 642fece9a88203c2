package org.woolyprovision.slurm.cluster;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.woolyprovision.slurm.config.CommaList;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.GresCount;

/** Reads {@code scontrol --details show nodes}, trusting only the first field of a name, and only at its own place. */
final class NodeRecords {
    private static final Pattern FIELD_LINE = Pattern.compile("   ([A-Za-z]+)=(.*)", Pattern.DOTALL);
    private static final Pattern AUTHOR = Pattern.compile(" \\[[^\\[\\]]*@[^\\[\\]]*]$");

    private NodeRecords() {}

    static List<LiveNode> parse(List<String> lines) {
        Map<Integer, Map<String, String>> records = new LinkedHashMap<>();
        Map<String, String> fields = new HashMap<>();
        for (String line : lines) {
            Matcher field = FIELD_LINE.matcher(line);
            if (line.startsWith("NodeName=")) {
                fields = new HashMap<>(Map.of("NodeName", line.substring("NodeName=".length())));
                records.put(records.size(), fields);
            } else if (field.matches() && !fields.containsKey("Comment") && !fields.containsKey("Extra")) {
                fields.putIfAbsent(field.group(1), field.group(2));
            }
        }
        return records.values().stream().map(NodeRecords::node).toList();
    }

    private static LiveNode node(Map<String, String> fields) {
        List<Gres> items = Gres.parseList(list(fields, "Gres"));
        Map<String, Long> gres = Gres.totals(items);
        Map<String, Long> reported = Gres.totals(Gres.parseList(list(fields, "GresUsed")));
        // 22.05 also reports the use of names that the node does not have.
        Map<String, Long> used = new LinkedHashMap<>(gres);
        used.replaceAll((name, count) -> reported.getOrDefault(name, 0L));
        return new LiveNode(
                firstWord(fields, "NodeName"),
                List.of(firstWord(fields, "State")
                        .replace("*", "+NOT_RESPONDING")
                        .split("\\+")),
                AUTHOR.matcher(fields.getOrDefault("Reason", "")).replaceFirst(""),
                !fields.getOrDefault("BootTime", "").contains("SlurmdStartTime=None"),
                number(fields.getOrDefault("CPUAlloc", "").replaceFirst(".*CPUTot=", "")),
                number(firstWord(fields, "RealMemory")),
                CommaList.split(list(fields, "AvailableFeatures")),
                gres,
                used,
                LiveNode.gpuTypesOf(items));
    }

    private static String firstWord(Map<String, String> fields, String name) {
        return fields.getOrDefault(name, "").split(" ", 2)[0];
    }

    private static String list(Map<String, String> fields, String name) {
        String value = fields.getOrDefault(name, "").strip();
        return (value.equals("(null)") || value.equals("N/A")) ? "" : value;
    }

    private static long number(String text) {
        return GresCount.find(text.split(" ", 2)[0]).map(GresCount::value).orElse(0L);
    }
}
