package org.woolyprovision.slurm.module;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.doctor.DoctorCase;
import org.woolyprovision.slurm.syntax.ConfFile;

/** Any files keep their bytes, can be examined, and are refused or edited once and for all. A line of --- parts them. */
public final class SlurmFilesFuzzer {
    private SlurmFilesFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        assertThat(ConfFile.parse("f", input).bytes()).isEqualTo(input);

        String[] parts = (new String(input, UTF_8) + "\n---\n\n---\n").split("(?<=\n)---\n", -1);
        Map<String, String> files = Map.of("slurm.conf", parts[0], "gres.conf", parts[1], "more.conf", parts[2]);
        String release = input.length % 2 == 0 ? "22.05" : "24.11";
        try {
            new DoctorCase("", files, List.of(), release).findings();
        } catch (InputException refusal) {
            assertThat(refusal.diagnostics()).isNotEmpty();
        }
        ConfFolder folder = new ConfFolder(files, release);
        editTwice(
                folder,
                start -> start.edited("slurm_conf", "{add: {GresTypes: pool}, set: {TaskProlog: /p}}")
                        .edited("slurm_node", "{name: a1, gres: {pool: 9}, features: pooled}"));
        editTwice(folder, start -> start.edited("slurm_gres", "{nodes: a1, name: pool, count: 9}"));
        editTwice(folder, start -> start.edited("slurm_partition", "{name: p, set: {GraceTime: 1}, unset: Default}"));
    }

    private static void editTwice(ConfFolder folder, UnaryOperator<ConfFolder> edit) {
        ConfFolder once;
        try {
            once = edit.apply(folder);
        } catch (InputException | TaskFailure refusal) {
            return;
        }
        assertThat(edit.apply(once)).isEqualTo(once);
    }
}
