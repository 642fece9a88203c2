package org.woolyprovision.slurm.why;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.slurm.config.GresCount;
import org.woolyprovision.slurm.jobs.Rows;

/** {@code Key=value} pairs as Slurm prints them, such as a partition's. A missing key reads as empty. */
public record Pairs(Map<String, String> values) {

    static Pairs parse(String text, String separator) {
        Map<String, String> values = new HashMap<>();
        for (String item : text.split(separator)) {
            String[] pair = item.split("=", 2);
            if (pair.length == 2) {
                values.putIfAbsent(pair[0], pair[1].equals("(null)") ? "" : pair[1]);
            }
        }
        return new Pairs(values);
    }

    public String get(String key) {
        return values.getOrDefault(key, "");
    }

    Optional<Long> numberOf(String key) {
        return number(get(key));
    }

    Set<String> nodes() {
        return Rows.names(get("Nodes"));
    }

    static Optional<Long> number(String text) {
        return GresCount.find(text).map(GresCount::value);
    }
}
