package org.woolyprovision.slurm.edit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.slurm.config.CommaList;
import org.woolyprovision.slurm.config.GresRecord;
import org.woolyprovision.slurm.syntax.Line;

/**
 * All the devices of one resource. A site's records are cut to fit, so that each device keeps its {@code Cores} and
 * {@code Links}.
 *
 * @param groups each with its files; one without a type is to have none
 */
public record WantedDevices(String name, List<WantedGres> groups) implements WantedRecords {

    public WantedDevices {
        if (groups.isEmpty()) {
            throw new InputException("devices is empty", "to remove every record of " + name + ", use state: absent");
        }
        Set<String> seen = new HashSet<>();
        groups.stream().flatMap(group -> group.files().stream()).forEach(file -> {
            if (!seen.add(file)) {
                throw Names.contradiction(file);
            }
        });
    }

    @Override
    public boolean matches(GresRecord record) {
        return record.is(name);
    }

    @Override
    public boolean isMetBy(List<GresRecord> matching) {
        return matching.stream().noneMatch(WantedDevices::hidesGpus)
                && groups.stream().allMatch(group -> group.isMetBy(sharing(group, matching)))
                && matching.stream()
                        .allMatch(record -> groups.stream()
                                .anyMatch(group -> shares(group, record) && record.hasType(group.type())));
    }

    @Override
    public List<Line> replacing(GresRecord record, List<GresRecord> matching) {
        if (record.line().entry("MultipleFiles").isPresent()) {
            throw record.statement()
                    .refuse(
                            "this record makes one device of several files, which devices cannot describe",
                            "change it by hand, or remove it first with state: absent");
        }
        if (onlyLacksFiles(matching)) {
            return List.of(part(groups.get(0), record, groups.get(0).files()));
        }
        List<Line> lines = new ArrayList<>();
        for (WantedGres group : groups) {
            List<GresRecord> sharing = sharing(group, matching);
            if (!needsOneLine(group, sharing) && shares(group, record)) {
                lines.add(part(
                        group.withoutCount(),
                        record,
                        record.files().stream().filter(group.files()::contains).toList()));
            } else if (!sharing.isEmpty() && sharing.get(0).statement().equals(record.statement())) {
                lines.add(part(group, record, group.files()));
            }
        }
        return lines;
    }

    @Override
    public List<Line> beyond(List<GresRecord> matching) {
        List<Line> lines = new ArrayList<>();
        for (WantedGres group : onlyLacksFiles(matching) ? List.<WantedGres>of() : groups) {
            List<GresRecord> sharing = sharing(group, matching);
            List<String> missing = new ArrayList<>(group.files());
            sharing.forEach(record -> missing.removeAll(record.files()));
            if (sharing.isEmpty()) {
                lines.add(group.newLine());
            } else if (!missing.isEmpty() && !needsOneLine(group, sharing)) {
                lines.add(group.withFiles(missing).newLine());
            }
        }
        return lines;
    }

    private boolean onlyLacksFiles(List<GresRecord> matching) {
        return groups.size() == 1 && matching.size() == 1 && !matching.get(0).hasFile();
    }

    /** A new count cannot be dealt out among several records. */
    private static boolean needsOneLine(WantedGres group, List<GresRecord> sharing) {
        return group.count().isPresent() && !group.amountIsMetBy(sharing);
    }

    private static Line part(WantedGres group, GresRecord record, List<String> files) {
        Line line = group.withFiles(files).appliedTo(record);
        boolean staleCount = group.count().isEmpty() && !Set.copyOf(files).equals(Set.copyOf(record.files()));
        line = staleCount ? line.without("Count") : line;
        line = hidesGpus(record) ? withoutCountOnly(line) : line;
        return group.type().isEmpty() ? line.without("Type") : line;
    }

    /** With that flag, jobs are not told which GPUs are theirs. */
    private static boolean hidesGpus(GresRecord record) {
        return record.is("gpu") && record.isCountOnly();
    }

    private static Line withoutCountOnly(Line line) {
        List<String> flags = CommaList.split(line.value("Flags").orElse("")).stream()
                .filter(flag -> !flag.equalsIgnoreCase("CountOnly"))
                .toList();
        return flags.isEmpty() ? line.without("Flags") : line.with("Flags", String.join(",", flags));
    }

    private static List<GresRecord> sharing(WantedGres group, List<GresRecord> records) {
        return records.stream().filter(record -> shares(group, record)).toList();
    }

    private static boolean shares(WantedGres group, GresRecord record) {
        return !Collections.disjoint(group.files(), record.files());
    }
}
