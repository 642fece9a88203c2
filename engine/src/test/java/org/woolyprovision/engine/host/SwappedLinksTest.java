package org.woolyprovision.engine.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.woolyprovision.engine.host.Bench.apply;
import static org.woolyprovision.engine.host.Bench.attempt;
import static org.woolyprovision.engine.host.Bench.failure;
import static org.woolyprovision.engine.host.Bench.isRoot;
import static org.woolyprovision.engine.host.Bench.mode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.engine.host.shell.RemoteShell;
import org.woolyprovision.engine.host.shell.Reply;
import org.woolyprovision.engine.host.shell.Request;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Stamp;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.testing.Tree;

/** A link takes the place of {@code work}, or of the file in it, after the engine has looked. */
@Tag("slow")
class SwappedLinksTest {
    private Bench bench;
    private Path secret;
    private Path work;
    private HostPath file;

    @BeforeEach
    void makeBothFolders(@TempDir Path temporary) throws IOException {
        bench = new Bench(temporary, "dash", true);
        secret = bench.file("private/file", "text");
        work = bench.file("work/file", "text").getParent();
        file = bench.path("work/file");
        Files.setAttribute(work, "unix:mode", 0777);
    }

    @AfterEach
    void closeBench() {
        bench.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"mode", "times", "removal", "hard link", "folder", "link", "write", "copy"})
    void noChangeGoesThroughAFolderThatBecameALink(String kind) throws IOException {
        HostPath fresh = bench.path("work/new");
        Change change = switch (kind) {
            case "mode" -> new Change.SetAttributes(file, mode("0666"));
            case "times" -> new Change.SetTimes(file, Stamp.NOW, Stamp.NOW);
            case "removal" -> new Change.Remove(file);
            case "hard link" -> new Change.MakeHardLink(bench.path("twin"), file);
            case "folder" -> new Change.MakeDirectory(fresh, Attributes.KEEP);
            case "link" -> new Change.MakeLink(fresh, "x");
            case "write" -> bench.write("work/file", "new");
            default -> new Change.CopyFile(bench.path("copy"), file, Attributes.KEEP, Optional.empty(), Set.of());
        };
        Map<String, String> before = Tree.of(secret.getParent());
        FileTime time = Files.getLastModifiedTime(secret);
        HostSession host = bench.real();
        apply(host, bench.write("takes-the-lock", ""));
        host.view().content(file);
        host.view().stat(fresh);
        swap(work, secret.getParent());

        assertThat(failure(attempt(host, true, change))).containsAnyOf("changed it", "a link has taken");
        assertThat(Tree.of(secret.getParent())).isEqualTo(before);
        assertThat(Files.getLastModifiedTime(secret)).isEqualTo(time);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void nothingIsReadThroughOne(boolean asFolder) throws IOException {
        HostView view = bench.dry().view();
        view.stat(file);
        swap(asFolder ? work : work.resolve("file"), asFolder ? secret.getParent() : secret);

        assertThatThrownBy(() -> view.content(file))
                .isInstanceOf(TaskFailure.class)
                .hasMessageContaining("link");
    }

    @Test
    void rootSetsNoModeThroughOneThatComesAtTheLastMoment() throws IOException {
        assumeTrue(isRoot(), "only root opens the file first");
        RemoteShell shell = new RemoteShell("a", bench.connect().openShell(Optional.empty()));
        Request amend = Request.of("at", file.text(), "amend", "1:1", "04750");
        Map<String, String> before = Tree.of(secret.getParent());

        assertThat(shell.send(amend).succeeded()).isTrue();
        assertThat(Files.readAttributes(work.resolve("file"), "unix:mode,uid"))
                .isEqualTo(Map.of("mode", 0104750, "uid", 1));

        swap(work.resolve("file"), secret);
        assertThat(shell.send(amend).status()).isEqualTo(Reply.CHANGED_MEANWHILE);
        assertThat(Tree.of(secret.getParent())).isEqualTo(before);
    }

    private static void swap(Path path, Path target) throws IOException {
        Files.move(path, path.resolveSibling("aside"));
        Files.createSymbolicLink(path, target);
    }
}
