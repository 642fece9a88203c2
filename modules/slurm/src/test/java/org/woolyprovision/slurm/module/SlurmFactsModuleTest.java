package org.woolyprovision.slurm.module;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.testing.LocalHost;

class SlurmFactsModuleTest {
    @TempDir
    Path folder;

    @Test
    void filesWithoutCommandsAreReportedWithARemedyAndNoFailure() throws IOException {
        Files.writeString(folder.resolve("my slurm.conf"), "# Ansible managed\nClusterName=a\n");

        Result result = facts("my slurm.conf");

        assertThat(result.verdict()).isEqualTo(Result.Verdict.OK);
        assertThat(result.values())
                .containsEntry("installed", false)
                .containsEntry("answering", false)
                .containsEntry("conf", folder + "/my slurm.conf")
                .containsEntry("conf_dir", folder.toString())
                .containsEntry("distribution", "local")
                .containsEntry("generated_by", "Ansible managed");
        assertThat((String) result.values().get("problem")).contains("bin_dir");
    }

    @Test
    void aFileInSlurmdsCacheMeansThatTheHostIsConfigless() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("conf-cache")).resolve("slurm.conf"), "");

        assertThat(facts("conf-cache/slurm.conf").values()).containsEntry("distribution", "configless");
    }

    @Test
    void aWrongConfIsNamed() {
        assertThat((String) facts("missing.conf").values().get("problem")).contains("missing.conf is missing");
    }

    private Result facts(String conf) {
        try (LocalHost host = new LocalHost()) {
            Map<String, String> places = Map.of("conf", folder + "/" + conf, "bin_dir", folder.toString());
            return host.plan(new Task(), new Task.Args("slurm_facts", "{}", places))
                    .known();
        }
    }
}
