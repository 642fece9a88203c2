package org.woolyprovision.wooly.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipEncodingHelper;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.wooly.archive.Packer;

class LocalSourceTest extends WithOwnCache {
    private static final byte[] LFS_POINTER =
            ("version https://git-lfs.github.com/spec/v1\noid sha256:" + "0".repeat(64) + "\nsize 9\n").getBytes(UTF_8);

    @TempDir
    Path folder;

    @Test
    void aFolderIsUsedInPlace() throws IOException {
        Libraries.assertWhole(Libraries.folder(folder, Libraries.X86_64).libraries());
        assertThat(cache).isEmptyDirectory();
    }

    @Test
    void anEmptyFolderIsRefusedWithAllThatItLacks() {
        assertThatThrownBy(Libraries.at(folder)::libraries)
                .isInstanceOf(InputException.class)
                .hasMessageContaining("lacks libpreload.so, libwooly.so");
    }

    @Test
    void whatIsNotAWholeLibraryIsRefusedInAFolderAndInAnArchive() throws IOException {
        ClientSource source = Libraries.folder(folder.resolve("libraries"), Libraries.X86_64);
        for (byte[] content : List.of(LFS_POINTER, new byte[0], Arrays.copyOf(Libraries.elf("cut"), 200))) {
            Files.write(folder.resolve("libraries/libwooly.so"), content);
            assertThatThrownBy(source::libraries).hasMessageContainingAll("libwooly.so in libraries", "Git LFS");
            assertRefused(preload().file("libwooly.so", content).as("tar"), "libwooly.so in archive is not a whole");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"tar", "tar.gz", "tar.bz2", "zip"})
    void anArchiveGivesItsLibrariesFromAnyDepthAndNothingElse(String format) throws IOException {
        Map<String, Path> libraries = archive(
                        Libraries.packed().file("../README", new byte[1]).as(format))
                .libraries();

        Libraries.assertWhole(libraries);
        try (Stream<Path> files = Files.walk(cache)) {
            assertThat(files.filter(Files::isRegularFile)).containsExactlyInAnyOrderElementsOf(libraries.values());
        }
    }

    @Test
    @Tag("slow")
    void anArchiveThatWouldFillTheDiskIsRefusedBeforeItIsUnpacked() throws IOException {
        TarArchiveEntry huge = new TarArchiveEntry("libwooly.so");
        huge.setSize(17L << 30);
        byte[] header = new byte[1024];
        huge.writeEntryHeader(header, ZipEncodingHelper.getZipEncoding(UTF_8), true);
        assertRefused(header, "it unpacks to more than 16 GiB");

        Packer crowded = new Packer();
        IntStream.rangeClosed(0, 100_000).forEach(number -> crowded.file("f" + number, new byte[0]));
        assertRefused(crowded.as("tar.gz"), "more than 100000 entries");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tar", "zip"})
    void linksAreFollowedToFilesOfOtherNames(String format) throws IOException {
        Packer packer = preload()
                .file("real/libwooly.so.1.2", Libraries.elf("libwooly.so"))
                .link("lib/libwooly.so", "libwooly.so.1")
                .link("lib/libwooly.so.1", "../real/libwooly.so.1.2");

        Libraries.assertWhole(archive(packer.as(format)).libraries());
    }

    @Test
    void aHardLinkBecomesACopy() throws IOException {
        assertThat(archive(preload().hardLink("libwooly.so", "libpreload.so").as("tar"))
                        .libraries()
                        .values())
                .hasSize(2)
                .allSatisfy(file -> assertThat(file).hasBinaryContent(Libraries.elf("libpreload.so")));
    }

    @Test
    void aLinkThatLeavesTheArchiveOrLoopsGivesNothing() throws IOException {
        Path outside = Files.write(folder.resolve("outside.so"), Libraries.elf("outside"));

        assertRefused(
                preload().link("libwooly.so", "../../" + outside.getFileName()).as("tar"), "lacks libwooly.so");
        assertRefused(
                preload().link("libwooly.so", "a").link("a", "libwooly.so").as("zip"), "lacks libwooly.so");
    }

    @Test
    void anArchiveWithTwoBuildsIsRefused() throws IOException {
        assertRefused(
                Libraries.packed().file("arm/libwooly.so", Libraries.elf("arm")).as("tar"), "libwooly.so twice");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tar", "tar.gz", "tar.bz2", "zip"})
    void aCutArchiveIsRefused(String format) throws IOException {
        byte[] whole = Libraries.packed().as(format);

        assertRefused(Arrays.copyOf(whole, whole.length * 55 / 100), "archive cannot be unpacked");
    }

    @Test
    void aWrongChecksumIsRefused() throws IOException {
        byte[] gzip = Libraries.packed().as("tar.gz");
        gzip[gzip.length - 6] ^= 1;
        byte[] zip = Libraries.packed().as("zip");
        zip[200] ^= 1;

        assertRefused(gzip, "cannot be unpacked");
        assertRefused(zip, "libpreload.so is damaged");
    }

    @Test
    void aFileThatIsNoArchiveIsRefused() throws IOException {
        assertRefused(Libraries.elf("one library"), "it is not a tar");
        assertRefused(new byte[0], "it is not a tar");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            | | libwooly.so | nothing says where
            v1 | http://127.0.0.1/ | libwooly.so | more than one source
            ../v1 | | libwooly.so | not a release's tag
            | file:///tmp/secret | libwooly.so | not an http or https address
            | http://me:secret@127.0.0.1/ | libwooly.so | without a password
            | http://127.0.0.1:99999/?secret | libwooly.so | not an http or https address
            | http://127.0.0.1/a b?secret | libwooly.so | not an http or https address
            v1 | | ../libwooly.so | other than a file's name
            v1 | | | is empty
            """)
    void wrongSettingsAreRefusedWithoutBeingShown(String release, String url, String file, String words) {
        assertThatThrownBy(() -> new ClientSource(
                        Optional.ofNullable(release),
                        Optional.ofNullable(url),
                        Optional.empty(),
                        "",
                        Stream.ofNullable(file).toList(),
                        Optional.empty()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(words)
                .hasMessageNotContaining("secret");
    }

    private static Packer preload() {
        return new Packer().file("libpreload.so", Libraries.elf("libpreload.so"));
    }

    private ClientSource archive(byte[] bytes) throws IOException {
        return Libraries.at(Files.write(Files.createTempDirectory(folder, "").resolve("archive"), bytes));
    }

    private void assertRefused(byte[] bytes, String words) throws IOException {
        assertThatThrownBy(archive(bytes)::libraries)
                .isInstanceOf(InputException.class)
                .hasMessageContaining(words);
        assertThat(cache).isEmptyDirectory();
    }
}
