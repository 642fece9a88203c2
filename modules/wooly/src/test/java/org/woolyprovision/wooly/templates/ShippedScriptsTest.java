package org.woolyprovision.wooly.templates;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.template.TemplateFiles;

@Tag("slow")
class ShippedScriptsTest {
    @TempDir
    Path folder;

    @Test
    void everyRenderedScriptPassesShellCheck() throws Exception {
        Map<String, Object> variables = Programs.variables();
        variables.putAll(Map.of(
                "wooly_chained", "/opt/the site's/prolog",
                "wooly_hook", "Prolog",
                "wooly_injection", "module",
                "wooly_keeper_dir", "/srv/site",
                "wooly_node", Map.of("uuids", List.of("GPU-a")),
                "wooly_on", Map.of("apptainer", true, "watch", true, "job_check", true, "job_log", true),
                "wooly_prolog_bin_dir", "/usr/bin",
                "wooly_slurm",
                        Map.of(
                                "bin_dir",
                                "/usr/bin",
                                "conf",
                                "/slurm.conf",
                                "distribution",
                                "local",
                                "node_name",
                                "n",
                                "seen",
                                Map.of("controller_name", "c")),
                "wooly_watch_script", "/watch.sh"));
        List<Object> command = new ArrayList<>(List.of(Programs.require("shellcheck")));
        try (Stream<Path> files = Files.list(Programs.TEMPLATES)) {
            for (Path template :
                    files.filter(file -> file.toString().endsWith(".sh.ftl")).toList()) {
                command.add(Files.writeString(
                        folder.resolve(template.getFileName()), TemplateFiles.render(template, Scope.of(variables))));
            }
        }

        assertThat(command).contains(folder.resolve("task-prolog.sh.ftl"), folder.resolve("sanity-job.sh.ftl"));
        assertThat(Programs.run(Map.of(), command.toArray())).isEqualTo(new Programs.Ended(0, ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            raise OSError("libcudnn.so.9: cannot open shared object file") | OSError: libcudnn.so.9
            raise ImportError("undefined symbol: cuFoo") | ImportError: undefined symbol: cuFoo
            import a_package_that_is_missing | a_package_that_is_missing
            """)
    void aPyTorchThatCannotBeImportedFailsTheSumsInOneLine(String source, String words) throws Exception {
        Files.writeString(folder.resolve("torch.py"), source);
        Programs.Ended ended = Programs.run(
                Map.of("PYTHONPATH", folder.toString(), "PATH", System.getenv("PATH")),
                Programs.require("python3"),
                Programs.TEMPLATES.resolve("sanity-sums.py"),
                "(WOOLY)");

        assertThat(ended.output()).hasLineCount(1).contains(words, "wooly_sanity_python");
        assertThat(ended.exitCode()).isOne();
    }
}
