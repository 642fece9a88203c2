package org.woolyprovision.core.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.module.WrittenTask;
import org.woolyprovision.engine.module.WrittenTask.Variables;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.testing.Applied;
import org.woolyprovision.engine.testing.HostRun;
import org.woolyprovision.engine.testing.LocalHost;
import org.woolyprovision.engine.testing.ModuleContract;

/** What the file modules add to Ansible's: a dry run that sees its own effects, and a way back. */
class FileModulesTest {
    private static final ModuleRegistry REGISTRY = ModuleRegistry.load();

    private final LocalHost host = new LocalHost();

    @TempDir
    Path root;

    @AfterEach
    void close() {
        host.close();
    }

    private WrittenTask task(String module, String arguments) {
        return WrittenTask.of(REGISTRY, module, arguments.replace("ROOT", root.toString()));
    }

    private Applied run(HostRun run, String module, String arguments) {
        return run.task(task(module, arguments), Variables.NONE);
    }

    private List<Object> found(HostRun run, String arguments) {
        List<?> files = (List<?>) run(run, "find", "paths: ROOT, recurse: true, " + arguments)
                .result()
                .values()
                .get("files");
        return files.stream()
                .<Object>map(file -> root.relativize(Path.of((String) ((Map<?, ?>) file).get("path")))
                        .toString())
                .toList();
    }

    @Test
    void findSeesWhatADryRunHasPlanned() throws IOException {
        Files.writeString(root.resolve("gone"), "key");
        Files.writeString(root.resolve("old"), "other");
        HostRun dry = host.start(true);
        run(dry, "file", "path: ROOT/gone, state: absent");
        run(dry, "file", "path: ROOT/old, modification_time: '200101010000.00'");
        run(dry, "lineinfile", "path: ROOT/d/f, line: key, create: true");
        run(dry, "copy", "src: ROOT/d, dest: ROOT/e/, remote_src: true");
        run(dry, "file", "src: ROOT/d/f, dest: ROOT/hard, state: hard");

        assertThat(found(dry, "contains: key")).containsExactly("hard", "d/f", "e/d/f");
        assertThat(found(dry, "age: 52w")).containsExactly("old");
        assertThat(run(dry, "stat", "path: ROOT/hard").result().values().toString())
                .contains("nlink=2");
        assertThat(root.toFile().list()).containsExactlyInAnyOrder("gone", "old");
    }

    @Test
    void findAsksOnceForAllThatIsInAFolder() throws IOException {
        for (int i = 0; i < 100; i++) {
            Files.createFile(root.resolve("f" + i));
        }
        HostRun dry = host.start(true);

        assertThat(found(dry, "patterns: f*")).hasSize(100);
        assertThat(dry.session().roundTrips()).isLessThan(6);
    }

    @Test
    void aTouchIsTakenBack() throws IOException {
        FileTime old = FileTime.from(Instant.parse("2001-02-03T04:05:06.789Z"));
        Path file = Files.setLastModifiedTime(Files.createFile(root.resolve("f")), old);
        HostRun real = host.start(false);
        run(real, "file", "path: ROOT/f, state: touch");
        real.close();
        assertThat(Files.getLastModifiedTime(file)).isGreaterThan(old);

        host.undo(real);
        assertThat(Files.getLastModifiedTime(file)).isEqualTo(old);
    }

    @Test
    void aBackupIsPlannedWithoutItsNameAndGoesWithARollback() throws IOException {
        Path file = Files.writeString(root.resolve("f"), "old");
        String arguments = "dest: ROOT/f, content: new, backup: true";
        Applied planned = run(host.start(true), "copy", arguments);
        HostRun real = host.start(false);
        Applied applied = run(real, "copy", arguments);
        real.close();
        assertThat(applied.reports())
                .isEqualTo(planned.reports())
                .singleElement()
                .satisfies(report -> assertThat(report.details()).containsExactly("with a backup"));
        assertThat(Path.of((String) applied.result().values().get("backup_file")))
                .hasContent("old");

        host.undo(real);
        assertThat(root.toFile().list()).containsExactly("f");
        assertThat(file).hasContent("old");
    }

    @Test
    void aCopyOnTheHostMayBeLargerThanWhatCanBeRead() throws IOException {
        try (RandomAccessFile large = new RandomAccessFile(root.resolve("large").toFile(), "rw")) {
            large.setLength(65 << 20);
        }
        run(host.start(false), "copy", "src: ROOT/large, dest: ROOT/copy, remote_src: true");

        assertThat(Files.mismatch(root.resolve("large"), root.resolve("copy"))).isEqualTo(-1);
    }

    @Test
    void aFlagIsSetOnceAndTakenBack() throws IOException {
        String file = Files.createFile(root.resolve("f")).toString();
        assumeTrue(host.run(Command.of("chattr", "+A", file)).succeeded(), "the file system has no flags");

        assertThat(ModuleContract.check(root, task("file", "path: ROOT/f, attributes: d"), Variables.NONE)
                        .changed())
                .isTrue();
        assertThat(host.run(Command.of("lsattr", file)).stdout().split(" ")[0])
                .contains("A")
                .doesNotContain("d");
    }
}
