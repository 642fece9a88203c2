package org.woolyprovision.slurm.edit;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.slurm.config.GresCount;
import org.woolyprovision.slurm.config.GresRecord;
import org.woolyprovision.slurm.hostlist.Hostlist;
import org.woolyprovision.slurm.syntax.Line;

/** A resource as {@code gres.conf} is to describe it. What is not given is left as it is. */
public record WantedGres(
        String name,
        Optional<String> type,
        Optional<String> file,
        Optional<GresCount> count,
        Optional<List<String>> flags)
        implements WantedRecords {

    public WantedGres {
        Names.check("the name of a GRES", name);
        type.ifPresent(text -> Names.check("the type of a GRES", text));
        if (file.map(Hostlist::expand)
                .filter(paths -> paths.isEmpty() || !paths.stream().allMatch(path -> path.startsWith("/")))
                .isPresent()) {
            throw new InputException(
                    "\"" + file.get() + "\" does not name device files", "give absolute paths, as in /dev/nvidia[0-3]");
        }
        if (name.equals("gpu")
                && GresRecord.flagsOf(String.join(",", flags.orElse(List.of()))).contains("countonly")) {
            throw new InputException(
                    "with Flags=CountOnly, jobs are not told which GPUs are theirs, and collide",
                    "leave the flag out for gpu, and give its device files");
        }
    }

    /** Whether a record is this resource: told by the devices where both name some, and otherwise by the type. */
    @Override
    public boolean matches(GresRecord record) {
        if (!record.is(name)) {
            return false;
        }
        return (file.isPresent() && record.hasFile())
                ? !Collections.disjoint(files(), record.files())
                : hasType(record);
    }

    @Override
    public boolean isMetBy(List<GresRecord> matching) {
        return matching.stream().allMatch(record -> hasType(record) && hasFlags(record)) && amountIsMetBy(matching);
    }

    @Override
    public List<Line> replacing(GresRecord record, List<GresRecord> matching) {
        if (amountIsMetBy(matching)) {
            return List.of(new WantedGres(name, type, Optional.empty(), Optional.empty(), flags).appliedTo(record));
        }
        if (matching.size() > 1) {
            throw matching.get(1)
                    .statement()
                    .refuse(
                            "several records describe " + name + " for one node, and it is unclear which to change",
                            "tell them apart by type or file, or give them all under devices");
        }
        return List.of(appliedTo(record));
    }

    @Override
    public List<Line> beyond(List<GresRecord> matching) {
        return matching.isEmpty() ? List.of(newLine()) : List.of();
    }

    boolean amountIsMetBy(List<GresRecord> records) {
        return !records.isEmpty() && hasFiles(records) && hasCount(records);
    }

    WantedGres withFiles(List<String> paths) {
        return new WantedGres(name, type, Optional.of(Hostlist.compressInOrder(paths)), count, flags);
    }

    WantedGres withoutCount() {
        return new WantedGres(name, type, file, Optional.empty(), flags);
    }

    List<String> files() {
        return Hostlist.expand(file.orElse(""));
    }

    /** The record's line with the values changed that differ. */
    Line appliedTo(GresRecord record) {
        Line line = record.line();
        line = hasType(record) ? line : line.with("Type", type.orElseThrow());
        line = hasFiles(List.of(record)) ? line : line.without("Files").with("File", file.orElseThrow());
        boolean countStands = hasCount(List.of(record)) && hasFiles(List.of(record));
        line = (count.isEmpty() || countStands)
                ? line
                : line.with("Count", count.get().toString());
        return hasFlags(record) ? line : withFlags(line);
    }

    Line newLine() {
        Line line = Line.of("Name", name);
        line = type.isEmpty() ? line : line.with("Type", type.get());
        line = file.isEmpty() ? line : line.with("File", file.get());
        line = count.isEmpty() ? line : line.with("Count", count.get().toString());
        return withFlags(line);
    }

    private Line withFlags(Line line) {
        return flagList().isEmpty() ? line.without("Flags") : line.with("Flags", flagList());
    }

    private String flagList() {
        return String.join(",", flags.orElse(List.of()));
    }

    private boolean hasType(GresRecord record) {
        return type.isEmpty() || record.hasType(type);
    }

    private boolean hasFlags(GresRecord record) {
        return flags.isEmpty()
                || GresRecord.flagsOf(flagList())
                        .equals(GresRecord.flagsOf(record.line().value("Flags").orElse("")));
    }

    private boolean hasFiles(List<GresRecord> records) {
        return file.isEmpty()
                || Set.copyOf(files())
                        .equals(records.stream()
                                .flatMap(record -> record.files().stream())
                                .collect(Collectors.toSet()));
    }

    private boolean hasCount(List<GresRecord> records) {
        return count.isEmpty()
                || count.get().value()
                        == records.stream().mapToLong(GresRecord::count).sum();
    }
}
