package org.woolyprovision.editor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;
import org.woolyprovision.slurm.doctor.DoctorCase;
import org.woolyprovision.slurm.module.ConfFolder;

/** Real slurmctld and slurmd are shown what {@code doctor} finds in a folder. {@code SLURM_CONFIGS} may name sites' own files. */
@NeedsLab
@Thorough
class FindingsIT {
    private static final String WORKS = "log works";

    @ParameterizedTest
    @EnumSource(SlurmRelease.class)
    void everyErrorKeepsAJobFromItsGresAndTheDiffsCureIt(SlurmRelease slurm) throws IOException {
        List<Runnable> checks = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        try (Lab lab = Lab.up(slurm)) {
            Judge judge = new Judge(lab);
            BiConsumer<DoctorCase, Boolean> expect = (folder, works) -> {
                Supplier<Verdict> verdict = submit(judge, folder);
                checks.add(() -> {
                    if (verdict.get().log().contains(WORKS) != works) {
                        failures.add(folder + " " + folder.found() + ": "
                                + verdict.get().log());
                    }
                });
            };
            for (DoctorCase folder : DoctorCase.all(slurm.toString())) {
                DoctorCase cured = folder.cured();
                // What these warn of may keep a job from its GRES.
                if (Collections.disjoint(
                        folder.found(),
                        List.of("(autodetect-unproven)", "(gpu-cores-beyond-node)", "(select-linear)"))) {
                    expect.accept(folder, !folder.hasAnError());
                }
                if (!cured.files().equals(folder.files()) && !cured.hasAnError()) {
                    expect.accept(cured, true);
                }
            }
            for (Path file : EditorIT.siteFiles()) {
                DoctorCase site = new DoctorCase(
                        file.toString(),
                        EditorIT.siteFolder(file, slurm.toString()).files(),
                        List.of(),
                        slurm.toString());
                if (file.endsWith("slurm.conf")) {
                    Supplier<Verdict> verdict = submit(judge, site);
                    checks.add(() -> System.out.println(
                            site + " " + site.found() + ": " + verdict.get().log()));
                    if (site.hasAnError()) {
                        expect.accept(site, false);
                    }
                }
            }
            judge.hear("register.sh");
        }
        checks.forEach(Runnable::run);

        assertThat(failures).isEmpty();
    }

    private static Supplier<Verdict> submit(Judge judge, DoctorCase folder) {
        List<String> withGres = Pattern.compile("(?m)^NodeName=([\\w-]+) .*Gres=")
                .matcher(folder.files().get("slurm.conf"))
                .results()
                .map(line -> line.group(1))
                .toList();
        return judge.submit(
                new ConfFolder(folder.files(), folder.version()),
                folder.nodes(),
                withGres.stream().skip(Math.max(0, withGres.size() - 1)).toList());
    }
}
