package org.woolyprovision.engine.journal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** How much of a journal is kept. The newest run always is. */
public record Retention(long runs, long mebibytes) {
    public static final Retention USUAL = new Retention(50, 1024);

    /** Of runs with these sizes in KiB, oldest first, those that must go. */
    public List<String> surplus(Map<String, Long> sizes) {
        List<String> surplus = new ArrayList<>();
        long count = sizes.size();
        long total = sizes.values().stream().mapToLong(Long::longValue).sum();
        for (Map.Entry<String, Long> run : sizes.entrySet()) {
            if (count > 1 && (count > runs || total > mebibytes * 1024)) {
                surplus.add(run.getKey());
                count--;
                total -= run.getValue();
            }
        }
        return surplus;
    }
}
