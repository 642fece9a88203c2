package org.woolyprovision.core.facts;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The mounted disks and network file systems. */
final class Mounts {
    private static final Pattern ESCAPE = Pattern.compile("\\\\([0-7]{3})");
    private static final int FIELDS = 6;

    private Mounts() {}

    static List<Map<String, Object>> of(Answers answers) {
        Map<String, Map<String, Object>> sizes = sizes(answers);
        Set<String> bound = answers.rows("/proc/self/mountinfo").stream()
                .filter(row -> row.size() > 4 && !row.get(3).equals("/"))
                .map(row -> row.get(4))
                .collect(Collectors.toSet());
        Map<String, String> links = answers.links("uuids");
        Map<String, Map<String, Object>> mounts = new LinkedHashMap<>();
        for (List<String> row : answers.rows("/proc/mounts")) {
            String device = unescaped(row.get(0));
            if (row.size() < FIELDS
                    || !device.matches("(?s)[/\\\\].*|.*:/.*")
                    || row.get(2).equals("none")) {
                continue;
            }
            String folder = unescaped(row.get(1));
            Map<String, Object> mount = new TreeMap<>(
                    sizes.getOrDefault(folder, Map.of("note", "Could not get extra information due to timeout")));
            mount.put("mount", folder);
            mount.put("device", device);
            mount.put("fstype", row.get(2));
            mount.put("options", unescaped(row.get(3)) + (bound.contains(row.get(1)) ? ",bind" : ""));
            mount.put("dump", Answers.number(row.get(4)).orElse(0L));
            mount.put("passno", Answers.number(row.get(5)).orElse(0L));
            mount.put("uuid", uuid(device, links));
            mounts.put(folder, mount);
        }
        return List.copyOf(mounts.values());
    }

    private static String uuid(String device, Map<String, String> links) {
        String node = links.getOrDefault(device, device.replaceFirst("^/dev/", ""));
        return links.entrySet().stream()
                .filter(link -> link.getKey().startsWith("/dev/disk/by-uuid/")
                        && link.getValue().equals(node))
                .map(link -> link.getKey().replaceFirst(".*/", ""))
                .findFirst()
                .orElse("N/A");
    }

    private static Map<String, Map<String, Object>> sizes(Answers answers) {
        Map<String, Map<String, Object>> sizes = new HashMap<>();
        answers.text("sizes")
                .lines()
                .filter(line -> line.matches("(\\d+ ){6}.*"))
                .forEach(line -> {
                    String[] words = line.split(" ", FIELDS + 1);
                    long[] said = Stream.of(words)
                            .limit(FIELDS)
                            .mapToLong(Long::parseUnsignedLong)
                            .toArray();
                    sizes.put(
                            words[FIELDS],
                            Map.of(
                                    "size_total", said[0] * said[2],
                                    "size_available", said[0] * said[3],
                                    "block_size", said[1],
                                    "block_total", said[2],
                                    "block_available", said[3],
                                    "block_used", said[2] - said[3],
                                    "inode_total", said[4],
                                    "inode_available", said[5],
                                    "inode_used", said[4] - said[5]));
                });
        return sizes;
    }

    private static String unescaped(String field) {
        return ESCAPE.matcher(field)
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 8))));
    }
}
