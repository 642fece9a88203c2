package org.woolyprovision.engine.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchService;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.local.AtomicFile.Readers;

class AtomicFileTest {
    private static final int SOMEONE_ELSE = 4242;

    @TempDir
    Path folder;

    private Path existing(String name, String mode) throws IOException {
        return Files.setPosixFilePermissions(
                Files.writeString(folder.resolve(name), "old"), PosixFilePermissions.fromString(mode));
    }

    private static String mode(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }

    @Test
    void aReaderKeepsTheWholeOldFileAndTheModeStays() throws IOException {
        Path file = existing("r.json", "rw-r-----");
        try (InputStream reader = Files.newInputStream(file)) {
            AtomicFile.write(file, "new", Readers.OWNER);
            assertThat(reader).hasContent("old");
        }
        assertThat(file).hasContent("new");
        assertThat(mode(file)).isEqualTo("rw-r-----");
        assertThat(folder.toFile().list()).containsExactly("r.json");
    }

    @Test
    void theStagedFileHasANameThatNodeExporterPassesOver() throws IOException, InterruptedException {
        try (WatchService watcher = folder.getFileSystem().newWatchService()) {
            folder.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            AtomicFile.write(folder.resolve("r.prom"), "new", Readers.ALL);
            assertThat(watcher.take().pollEvents().get(0).context()).asString().endsWith(".tmp");
        }
    }

    @Test
    void ourOwnLinkIsWrittenThroughAndALoopIsRefused() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link.json"), Path.of("r.json"));
        AtomicFile.write(link, "new", Readers.OWNER);
        assertThat(link).isSymbolicLink();
        assertThat(folder.resolve("r.json")).hasContent("new");

        Path loop = Files.createSymbolicLink(folder.resolve("loop.json"), Path.of("loop.json"));
        assertThatThrownBy(() -> AtomicFile.probe(loop)).hasMessageContaining("form a loop");
    }

    @Test
    void anotherUsersLinkIsNotFollowed() throws IOException {
        assumeTrue(LocalUser.isRoot());
        Path precious = existing("precious", "rw-------");
        Path link = Files.createSymbolicLink(folder.resolve("r.json"), precious);
        Files.setAttribute(link, "unix:uid", SOMEONE_ELSE, LinkOption.NOFOLLOW_LINKS);
        assertThatThrownBy(() -> AtomicFile.write(link, "new", Readers.OWNER)).hasMessageContaining("another user's");
        assertThat(precious).hasContent("old");
    }

    @Test
    void anotherUsersFileKeepsItsOwnerUnlessAnyoneCouldHavePutItThere() throws IOException {
        assumeTrue(LocalUser.isRoot());
        Path file = Files.setAttribute(existing("r.json", "rw-r--r--"), "unix:uid", SOMEONE_ELSE);
        AtomicFile.write(file, "new", Readers.OWNER);
        assertThat(Files.getAttribute(file, "unix:uid")).isEqualTo(SOMEONE_ELSE);

        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        AtomicFile.write(file, "new", Readers.OWNER);
        assertThat(Files.getAttribute(file, "unix:uid")).isEqualTo(0);
        assertThat(mode(file)).isEqualTo("rw-------");
    }
}
