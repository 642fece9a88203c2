package org.woolyprovision.engine.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.woolyprovision.engine.host.Bench.apply;
import static org.woolyprovision.engine.host.Bench.attempt;
import static org.woolyprovision.engine.host.Bench.command;
import static org.woolyprovision.engine.host.Bench.failure;
import static org.woolyprovision.engine.host.Bench.isRoot;
import static org.woolyprovision.engine.host.Bench.mode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.testing.Tree;
import org.woolyprovision.engine.transport.Become;
import org.woolyprovision.engine.transport.UnreachableException;

@Tag("slow")
class WritesTest extends OnEachShell {
    private Change.WriteFile validated(String text, String script) {
        Command validator = Command.shell(script, List.of("%s"));
        return new Change.WriteFile(bench.path("file"), Content.of(text), Attributes.KEEP, Optional.of(validator));
    }

    private void assertOnlyTheFileIsThere(String text) {
        assertThat(bench.root.toFile().list()).containsExactly("file");
        assertThat(bench.root.resolve("file")).hasContent(text);
    }

    @Test
    void anyBytesLandUnderAnyName() throws IOException {
        byte[] bytes = new byte[3_000_000];
        new Random(1).nextBytes(bytes);
        Content content = Content.of(Files.write(bench.root.resolveSibling("source"), bytes));
        List<String> names = List.of(
                " a b ", "-", "-rf", "..x", "[a]*", "it's \"$(x)\"", "n".repeat(255), "two\nlines\\\n", "~", "āé");
        HostSession host = bench.real();
        apply(host, new Change.MakeDirectory(bench.path("-d\n"), Attributes.KEEP));
        for (String name : names) {
            apply(host, bench.write("-d\n/" + name, name));
        }
        apply(host, new Change.WriteFile(bench.path("large"), content, Attributes.KEEP), bench.write("empty", ""));

        HostView view = bench.dry().view();
        assertThat(view.list(bench.path("-d\n"))).isEqualTo(names);
        assertThat(names)
                .allSatisfy(name ->
                        assertThat(view.content(bench.path("-d\n/" + name))).contains(Content.of(name)));
        assertThat(view.checksum(bench.path("large"))).contains(content.sha256());
        assertThat(bench.root.resolve("empty")).isEmptyFile();
    }

    @Test
    void aReplacedFileKeepsItsOwnerModeAndExtendedAttributes() throws IOException {
        Path file = bench.file("file", "old");
        if (isRoot()) {
            Files.setAttribute(file, "unix:uid", 4321);
            Files.setAttribute(file, "unix:gid", 4322);
        }
        UserDefinedFileAttributeView extended = Files.getFileAttributeView(file, UserDefinedFileAttributeView.class);
        extended.write("note", UTF_8.encode("kept"));
        Files.setAttribute(file, "unix:mode", 04450);
        Map<String, Object> before = Files.readAttributes(file, "unix:mode,uid,gid");

        apply(bench.real(), bench.write("file", "new"));

        assertOnlyTheFileIsThere("new");
        assertThat(Files.readAttributes(file, "unix:mode,uid,gid")).isEqualTo(before);
        assertThat(extended.list()).containsExactly("note");
    }

    @Test
    void aWriteGoesThroughALinkAndSaysThatItPartsHardLinks() throws IOException {
        Path file = bench.file("real/file", "old");
        Files.createLink(bench.root.resolve("twin"), file);
        Files.createSymbolicLink(bench.root.resolve("link"), Path.of("real/file"));

        assertThat(apply(bench.real(), bench.write("link", "new")).get(0).details())
                .containsExactly("through a link, to " + file, "its other hard links keep the old content");
        assertThat(bench.root.resolve("link")).isSymbolicLink().hasContent("new");
        assertThat(bench.root.resolve("twin")).hasContent("old");
    }

    @Test
    void theValidatorSeesAPrivateCopyAndItsRefusalLeavesTheFileAlone() throws IOException {
        bench.file("file", "old");
        String script = "cat \"$1\"; stat -c ' in %a' \"${1%/*}\"; exit 1";

        assertThat(failure(attempt(bench.real(), true, validated("new", script))))
                .contains("validator", "new in 700");
        assertOnlyTheFileIsThere("old");
    }

    @Test
    void anEditMadeAfterTheReadIsNeverOverwritten() throws IOException {
        HostSession host = bench.real();
        host.view().stat(bench.path("file"));
        bench.file("file", "theirs");
        assertThat(failure(attempt(host, true, bench.write("file", "ours")))).contains("something else changed it");

        host.view().content(bench.path("file"));
        bench.file("file", "THEIRS");
        Change dropsTheCache = command("true", Change.Effect.NONE);
        assertThat(failure(attempt(host, true, dropsTheCache, bench.write("file", "ours"))))
                .contains("something else changed it");

        assertThat(failure(attempt(host, true, validated("ours", "echo late >file"))))
                .contains("something else changed it");
        assertOnlyTheFileIsThere("late");
    }

    @Test
    void theSameEditMadeByAnotherHostOfASharedFolderIsNoConflict() throws IOException {
        bench.file("file", "old");
        apply(bench.real(), validated("new", "printf new >file"));
        assertOnlyTheFileIsThere("new");
    }

    @Test
    void aSourceThatChangesAfterPlanningDoesNotLand() throws IOException {
        bench.file("file", "old");
        Path source = Files.writeString(bench.root.resolveSibling("source"), "planned");
        Change write = new Change.WriteFile(bench.path("file"), Content.of(source), Attributes.KEEP);
        Files.writeString(source, "swapped");

        assertThat(failure(attempt(bench.real(), true, write))).contains("not what was planned");
        assertOnlyTheFileIsThere("old");
    }

    @Test
    void aStreamThatIsCutLandsNothingAndLeavesNothing() throws IOException {
        bench.file("file", "old");
        Path source = Files.write(bench.root.resolveSibling("source"), new byte[3_000_000]);
        Change write = new Change.WriteFile(bench.path("file"), Content.of(source), Attributes.KEEP);
        Files.write(source, new byte[1_000_000]);
        HostSession host = bench.real();

        assertThat(attempt(host, true, write).failure()).containsInstanceOf(UnreachableException.class);
        bench.cut();
        assertOnlyTheFileIsThere("old");
        assertThatThrownBy(() -> host.view().stat(bench.path("file"))).isInstanceOf(UnreachableException.class);
    }

    @Test
    void theNextWriteClearsWhatAKilledShellLeftStaged() throws IOException {
        HostSession killed = bench.real();
        String shellId = killed.view().resolve(new HostPath("/proc/self")).name();
        attempt(killed, true, validated("new", "kill -9 " + shellId));
        bench.cut();
        assertThat(bench.root.toFile().list()).singleElement().asString().startsWith(".wooly-provision-");

        apply(bench.real(), bench.write("file", "new"));
        assertOnlyTheFileIsThere("new");
    }

    @Test
    void whatSurelyFailsFailsAlikeInADryRun() throws IOException {
        bench.file("folder/file", "");
        Attributes stranger = new Attributes(Optional.empty(), Optional.of("no-such-user"), Optional.empty());
        Map<Change, String> cases = Map.of(
                bench.write("absent/file", ""),
                "does not exist",
                bench.write("folder", ""),
                "it is a folder",
                bench.write("folder/file/below", ""),
                "is not a folder",
                new Change.MakeDirectory(bench.path("folder/file"), Attributes.KEEP),
                "a file is there",
                new Change.MakeDirectory(bench.path("new"), stranger),
                "no user \"no-such-user\"",
                new Change.MakeLink(bench.path("folder"), "x"),
                "a folder is there",
                new Change.SetAttributes(bench.path("absent"), mode("0600")),
                "nothing is there");
        Map<String, String> start = Tree.of(bench.root);
        HostSession dry = bench.dry();
        HostSession real = bench.real();
        cases.forEach((change, why) -> assertThat(failure(attempt(dry, false, change)))
                .contains(why)
                .isEqualTo(failure(attempt(real, true, change))));
        assertThat(Tree.of(bench.root)).isEqualTo(start);
    }

    @Test
    void theJournalIsNeverRemoved() {
        Change remove = new Change.Remove(new HostPath(bench.root.getParent().toString()));
        assertThat(failure(attempt(bench.real(), true, remove))).contains("holds the journal");
    }

    @Test
    void anotherUserIsToldWhatItCannotDoAndRootKeepsItsJournal() throws IOException {
        assumeTrue(isRoot(), "only root can become another user");
        Files.setPosixFilePermissions(bench.root.getParent(), PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.setAttribute(bench.file("closed/file", "").getParent(), "unix:mode", 0700);
        Files.setAttribute(bench.file("open/roots", "").getParent(), "unix:mode", 01777);
        Become nobody = new Become("nobody", Optional.empty());
        HostSession host = bench.run(false)
                .session("a", "local", bench::connect, Optional.of(nobody), Optional.of(bench.state.toString()));

        assertThatThrownBy(() -> host.view().stat(bench.path("closed/file"))).hasMessageContaining("Permission denied");
        assertThatThrownBy(() -> host.view().list(bench.path("closed"))).hasMessageContaining("Permission denied");
        assertThat(failure(attempt(host, true, bench.write("file", "")))).contains("may not write", "become: true");
        assertThat(failure(attempt(host, true, bench.write("open/roots", "x")))).contains("only root");
        apply(host, bench.write("open/own", "x"), new Change.MakeLink(bench.path("open/link"), "../closed/file"));

        assertThat(bench.journal("run-1").steps())
                .extracting(change -> change.entry().user())
                .containsExactly("nobody", "nobody");
        assertThat(failure(attempt(bench.dry(), false, bench.write("open/link", "x"))))
                .contains("will not follow");
    }
}
