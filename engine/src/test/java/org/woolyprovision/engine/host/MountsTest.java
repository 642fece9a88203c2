package org.woolyprovision.engine.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.woolyprovision.engine.host.Bench.attempt;
import static org.woolyprovision.engine.host.Bench.command;
import static org.woolyprovision.engine.host.Bench.execute;
import static org.woolyprovision.engine.host.Bench.failure;
import static org.woolyprovision.engine.host.Bench.plan;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;

/** Full disks and mount points. The shell has a mount namespace of its own, so nothing is mounted outside it. */
@Tag("slow")
class MountsTest {
    private Bench bench;
    private HostSession host;

    @BeforeEach
    void startInANamespace(@TempDir Path temporary) throws Exception {
        assumeTrue(
                new ProcessBuilder("unshare", "--mount", "true").start().waitFor() == 0,
                "mounting needs root, and a mount namespace");
        bench = new Bench(temporary, "unshare --mount --propagation private sh", true);
        host = bench.real();
    }

    @AfterEach
    void closeBench() {
        Optional.ofNullable(bench).ifPresent(Bench::close);
    }

    private String shell(String script) {
        CommandResult result = execute(host, Command.shell("set -e; " + script, List.of()));
        assertThat(result.succeeded()).as(result.explanation()).isTrue();
        return result.stdout();
    }

    @Test
    void aFullDiskLeavesTheOldFileAndAWorkingShell() {
        shell("mkdir small; mount -t tmpfs -o size=64k none small; echo old >small/file");

        assertThat(failure(attempt(host, true, bench.write("small/file", "touch ran\n".repeat(50_000)))))
                .contains("No space left", "Free some space");
        assertThat(shell("ls -A . small; cat small/file")).isEqualTo(".:\nsmall\n\nsmall:\nfile\nold\n");
    }

    @Test
    void whatCannotBeRecordedIsNotChanged() {
        shell("mkdir ../state; mount -t tmpfs -o size=64k none ../state; seq 100000 >file");

        assertThat(failure(attempt(host, true, bench.write("file", "new")))).contains("journal cannot be written");
        assertThat(failure(attempt(host, true, new Change.Remove(bench.path("file")))))
                .contains("journal cannot be written");
        shell("! cat file >../state/filler");
        assertThat(failure(attempt(host, true, command("touch ran", Change.Effect.DECLARED))))
                .contains("journal cannot be written");
        assertThat(shell("ls -A; tail -n 1 file")).isEqualTo("file\n100000\n");
    }

    @Test
    void aBindMountedFileIsRefusedWhole() {
        shell("echo old >source; touch file; mount --bind source file");

        assertThat(failure(attempt(host, true, bench.write("file", "new")))).contains("mount point");
        assertThat(shell("ls -A; cat file")).isEqualTo("file\nsource\nold\n");
    }

    @Test
    void aBindMountedFileIsWrittenInPlaceIfThatIsAllowed() {
        shell("echo old >source; touch file; mount --bind source file");

        Bench.apply(
                host,
                new Change.WriteFile(
                        bench.path("file"),
                        Content.of("new"),
                        Bench.mode("0600"),
                        Optional.empty(),
                        Set.of(Change.Liberty.OVERWRITE_MOUNTED)));
        assertThat(shell("ls -A; stat -c %a source; cat source")).isEqualTo("file\nsource\n600\nnew");
    }

    @Test
    void aFolderWithAMountInItIsNotRemoved() {
        shell("mkdir -p data 'tree/a b'; touch data/precious; mount --bind data 'tree/a b'");

        assertThat(failure(attempt(host, true, new Change.Remove(bench.path("tree")))))
                .contains("mounted at " + bench.path("tree/a b"));
        assertThat(bench.root.resolve("data/precious")).exists();
    }

    @Test
    void aReadOnlyFileSystemIsSeenWithoutWriting() {
        shell("mkdir fixed; mount -t tmpfs -o ro none fixed");

        assertThat(failure(attempt(host, false, bench.write("fixed/file", "")))).contains("read-only");
    }

    @Test
    void namesInDifferentNamespacesAreDifferentMachines() {
        Hosts dryRun = bench.run(true);
        HostSession other = bench.session(dryRun, "b");
        plan(bench.session(dryRun, "a"), bench.write("file", ""));

        assertThat(other.view().stat(bench.path("file")).exists()).isFalse();
    }
}
