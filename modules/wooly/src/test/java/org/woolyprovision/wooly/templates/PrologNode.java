package org.woolyprovision.wooly.templates;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.template.TemplateFiles;
import org.woolyprovision.engine.yaml.Cases;

/** A folder that stands for a node: the rendered prolog, the client's files, and a replay of {@code scontrol}. */
final class PrologNode {
    private static final String PATH_LINE = "\nPATH=/usr/bin:/bin\n";

    final Path preload;
    final Path config;
    final Path libraries;
    private final Path folder;
    private final Path bin;
    private final Path shell;
    private String sitePrologPath = "";

    PrologNode(Path folder, String shell, String awk, String answer) throws IOException {
        this.folder = folder;
        this.shell = Programs.require(shell);
        bin = Files.createDirectory(folder.resolve("bin"));
        libraries = Files.createDirectory(folder.resolve("lib"));
        preload = Files.createFile(libraries.resolve("libpreload.so"));
        config = Files.createFile(folder.resolve("client.toml"));
        String applet = awk.equals("busybox") ? " awk" : "";
        program(bin.resolve("awk"), "#!/bin/sh\nexec '" + Programs.require(awk) + "'" + applet + " \"$@\"\n");
        // A clock that only the pauses move.
        program(bin.resolve("sleep"), "#!/bin/sh\necho $(($(date) + $1)) >\"${0%/*}/clock\"\n");
        program(bin.resolve("date"), "#!/bin/sh\ncat \"${0%/*}/clock\"\n");
        Files.writeString(bin.resolve("clock"), "0\n");
        program(bin.resolve("scontrol"), Cases.text(PrologNode.class, "replay-scontrol.sh"));
        Files.writeString(bin.resolve("job"), answer);
        Files.createFile(bin.resolve("calls"));
        silentFor(0);
    }

    /** What {@code scontrol -d show job} printed inside a TaskProlog on that Slurm. */
    static String captured(String slurm, String job) {
        return Stream.of(Cases.text(PrologNode.class, "captured-jobs-" + slurm + ".txt")
                        .split("(?m)^=== "))
                .filter(section -> section.startsWith(job + "\n"))
                .map(section -> section.substring(job.length() + 1))
                .findFirst()
                .orElseThrow();
    }

    void silentFor(int calls) throws IOException {
        Files.writeString(bin.resolve("silent"), calls + "\n");
    }

    void chain(String script) throws IOException {
        sitePrologPath = program(folder.resolve("site's prolog"), "#!/bin/sh\n" + script + "\n")
                .toString();
    }

    void loseTheSitesProlog() throws IOException {
        Files.delete(Path.of(sitePrologPath));
    }

    Path notes() {
        return folder.resolve("notes");
    }

    List<String> calls() throws IOException {
        return Files.readAllLines(bin.resolve("calls"));
    }

    Programs.Ended run(String node, Map<String, String> settings) throws IOException, InterruptedException {
        Map<String, Object> variables = Programs.variables();
        variables.putAll(Map.of(
                "wooly_chained", sitePrologPath,
                "wooly_prolog_bin_dir", bin.toString(),
                "wooly_client_dir", libraries.toString(),
                "wooly_client_preload", "libpreload.so",
                "wooly_client_config", config.toString()));
        String text = TemplateFiles.render(Programs.TEMPLATES.resolve("task-prolog.sh.ftl"), Scope.of(variables))
                .replace("notes=/tmp/woolyai-$user", "notes='" + notes() + "'");
        // The prolog fixes its own PATH, so only an edit can choose its awk and spare the test its pauses.
        assertThat(text).startsWith("#!/bin/sh\n").containsOnlyOnce(PATH_LINE);
        Path prolog = Files.writeString(
                folder.resolve("prolog"), text.replace(PATH_LINE, "\nPATH='" + bin + "':/usr/bin:/bin\n"));
        Map<String, String> environment = new HashMap<>(Map.of("SLURMD_NODENAME", node, "SLURM_JOB_ID", jobId()));
        environment.putAll(settings);
        return Programs.run(environment, shell, prolog);
    }

    private String jobId() throws IOException {
        return Files.readString(bin.resolve("job")).split("[= ]", 3)[1];
    }

    private static Path program(Path file, String text) throws IOException {
        return Files.setPosixFilePermissions(
                Files.writeString(file, text), PosixFilePermissions.fromString("rwx------"));
    }
}
