package org.woolyprovision.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.slurm.module.ConfFolder;
import org.woolyprovision.slurm.module.Form;
import org.woolyprovision.slurm.module.GeneratedFolder;

/**
 * Real Slurm reads files before and after our edits. {@code SLURM_SEEDS} is the number of generated clusters, and
 * {@code SLURM_CONFIGS} a folder with sites' own files.
 */
@NeedsLab
class EditorIT {
    private static final int SEEDS = Integer.parseInt(System.getenv().getOrDefault("SLURM_SEEDS", "20"));

    @ParameterizedTest
    @EnumSource(SlurmRelease.class)
    void slurmSeesOnlyWhatWasAskedForAndRejectsWhatWeRefuse(SlurmRelease slurm) throws IOException {
        String release = slurm.toString();
        Map<String, Hearing> ours = new LinkedHashMap<>();
        Map<String, Hearing> sites = new LinkedHashMap<>();
        try (Lab lab = Lab.up(slurm)) {
            Judge judge = new Judge(lab);
            Form.all(release).forEach(form -> ours.put(form.title(), new Hearing(judge, form.folder(), 0)));
            for (int seed = 0; seed < SEEDS; seed++) {
                ours.put("seed " + seed, new Hearing(judge, GeneratedFolder.of(seed, release), seed));
            }
            for (Path file : siteFiles()) {
                sites.put(file.toString(), new Hearing(judge, siteFolder(file, release), 0));
            }
            judge.hear();
        }

        List<String> failures = new ArrayList<>();
        ours.forEach((title, hearing) -> {
            if (hearing.refusal().isEmpty() && !hearing.before().accepted()) {
                failures.add(title + ": Slurm rejects what we accept: "
                        + hearing.before().log() + hearing.before().resources());
            } else if (hearing.refusal().isPresent() && title.startsWith("seed ")) {
                failures.add(title + ": " + hearing.refusal().get());
            }
        });
        failures.addAll(check(release + ", written and generated", ours));
        failures.addAll(check(release + ", sites", sites));
        sites.forEach((title, hearing) -> System.out.println(title + ": "
                + (hearing.before().started()
                        ? "slurmctld starts"
                        : hearing.before().log())
                + hearing.refusal().map(reason -> "; we refuse " + reason).orElse("")));
        assertThat(failures).isEmpty();
    }

    private static List<String> check(String group, Map<String, Hearing> hearings) {
        List<String> failures = new ArrayList<>();
        hearings.forEach((title, hearing) -> {
            try {
                hearing.check();
            } catch (AssertionError e) {
                failures.add(title + ": " + e.getMessage());
            }
        });
        System.out.printf(
                "%s: %d folders, slurmctld starts with %d, we refuse %d, %d disagree%n",
                group,
                hearings.size(),
                hearings.values().stream()
                        .filter(hearing -> hearing.before().started())
                        .count(),
                hearings.values().stream()
                        .filter(hearing -> hearing.refusal().isPresent())
                        .count(),
                failures.size());
        return failures;
    }

    static List<Path> siteFiles() throws IOException {
        String folder = System.getenv().getOrDefault("SLURM_CONFIGS", "");
        if (folder.isEmpty()) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(Path.of(folder))) {
            return paths.filter(path -> path.toString().matches(".*(?<!gres|cgroup)\\.conf"))
                    .sorted()
                    .toList();
        }
    }

    /** Any file stands as {@code slurm.conf}, with those beside it. The lab has no accounting database. */
    static ConfFolder siteFolder(Path main, String release) throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> beside = Files.list(main.getParent())) {
            for (Path file :
                    beside.filter(path -> path.toString().endsWith(".conf")).toList()) {
                files.put(file.getFileName().toString(), new String(Files.readAllBytes(file), UTF_8));
            }
        }
        files.put(
                "slurm.conf",
                files.get(main.getFileName().toString())
                        .replaceAll("(?im)^(?=AccountingStorage(Type|TRES|Enforce))", "#"));
        return new ConfFolder(files, release);
    }
}
