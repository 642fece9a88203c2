package org.woolyprovision.slurm.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.PatchFailedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.slurm.syntax.ConfSource;
import org.woolyprovision.slurm.version.SlurmVersion;

/** A folder from {@code cases.txt}, and the findings that it should draw. */
public record DoctorCase(String title, Map<String, String> files, List<String> expected, String version) {
    private static final List<String> USUAL = List.of(
            "ClusterName=c",
            "SlurmctldHost=ctl",
            "SelectType=select/cons_tres",
            "DefMemPerCPU=10",
            "ProctrackType=proctrack/cgroup",
            "TaskPlugin=task/cgroup");

    public static List<DoctorCase> all(String version) {
        try (InputStream table = DoctorCase.class.getResourceAsStream("cases.txt")) {
            return Stream.of(new String(table.readAllBytes(), UTF_8).split("(?m)^=== "))
                    .skip(1)
                    .map(text -> parse(text.stripTrailing() + "\n", version))
                    .filter(each -> !each.title.matches(".* \\d\\d\\.\\d\\d") || each.title.endsWith(version))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static DoctorCase parse(String text, String version) {
        String[] parts = text.split("(?m)^--- ");
        String[] first = parts[0].split("\n", 2);
        String[] header = first[0].split(" =>", -1);
        Map<String, String> files = new TreeMap<>(Map.of("cgroup.conf", "ConstrainDevices=yes\n"));
        files.put(
                "slurm.conf",
                USUAL.stream()
                                .filter(line ->
                                        first[1].lines().noneMatch(own -> own.startsWith(line.split("=")[0] + "=")))
                                .collect(Collectors.joining("\n", "", "\n"))
                        + first[1]);
        Stream.of(parts).skip(1).map(part -> part.split("\n", 2)).forEach(part -> files.put(part[0], part[1]));
        return new DoctorCase(
                header[0],
                files,
                Stream.of(header[1].split(" ")).filter(id -> !id.isEmpty()).toList(),
                version);
    }

    public List<Finding> findings() {
        Evidence evidence = Evidence.of(read());
        return SlurmRules.all("woolyai_vram").stream()
                .flatMap(rule -> rule.examine(evidence).stream())
                .toList();
    }

    /** The names and addresses of its nodes. */
    public List<String> nodes() {
        return read().conf().nodes().values().stream()
                .flatMap(node -> Stream.concat(Stream.of(node.name()), node.addresses().values().stream()))
                .distinct()
                .toList();
    }

    private SlurmFiles read() {
        return SlurmFiles.read("slurm.conf", new ConfSource() {
            @Override
            public Optional<byte[]> read(String path) {
                return Optional.ofNullable(files.get(path)).map(text -> text.getBytes(UTF_8));
            }

            @Override
            public Optional<SlurmVersion> version() {
                return SlurmVersion.find(version);
            }
        });
    }

    /** As {@link #expected} has them. */
    public List<String> found() {
        return findings().stream()
                .map(finding -> finding.severity() == Severity.ERROR ? finding.id() : "(" + finding.id() + ")")
                .toList();
    }

    public boolean hasAnError() {
        return found().stream().anyMatch(id -> !id.startsWith("("));
    }

    /** After each diff that is printed, one at a time. */
    public DoctorCase cured() {
        DoctorCase now = this;
        for (int round = 0; round < 5; round++) {
            Map<String, String> edited = new TreeMap<>(now.files);
            now.findings().stream()
                    .filter(finding -> !finding.fix().patches().isEmpty())
                    .limit(1)
                    .flatMap(finding -> finding.fix().patches().stream())
                    .forEach(patch ->
                            edited.put(patch.file(), patched(edited.getOrDefault(patch.file(), ""), patch.diff())));
            now = with(edited);
        }
        return now;
    }

    public DoctorCase with(Map<String, String> others) {
        return new DoctorCase(title, others, expected, version);
    }

    private static String patched(String text, String diff) {
        if (text.isEmpty()) {
            // The library cannot make a file.
            return diff.lines().skip(3).map(line -> line.substring(1) + "\n").collect(Collectors.joining());
        }
        try {
            return UnifiedDiffUtils.parseUnifiedDiff(diff.lines().toList())
                    .applyTo(text.lines().toList())
                    .stream()
                    .collect(Collectors.joining("\n", "", "\n"));
        } catch (PatchFailedException e) {
            throw new AssertionError("the diff does not apply:\n" + diff, e);
        }
    }

    @Override
    public String toString() {
        return title + " on " + version;
    }
}
