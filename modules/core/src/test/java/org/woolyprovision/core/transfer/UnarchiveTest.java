package org.woolyprovision.core.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class UnarchiveTest {
    private static final String TREE = "mkdir -p top/bin top/doc; echo one >top/bin/run; chmod 755 top/bin/run;"
            + " echo two >\"top/doc/\\$(é) 'x'\"; ln -s bin/run top/link; ln top/bin/run top/same; ";
    private Bench bench;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        bench = new Bench(folder);
    }

    @AfterEach
    void stop() {
        bench.close();
    }

    /** Writes {@code a.zip} from names and texts in turn. */
    static void zip(Bench bench, String... entries) {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(bench.sources.resolve("a.zip")))) {
            for (int i = 0; i < entries.length; i += 2) {
                zip.putNextEntry(new ZipEntry(entries[i]));
                zip.write(entries[i + 1].getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "list_files: true",
                "remote_src: true, mode: 'go-rx', extra_opts: [--strip-components, 1], exclude: ['*/link']"
            })
    void aTarKeepsTheContract(String more) {
        bench.shell(TREE + "tar -czf a top");
        bench.contract("unarchive", "src: SOURCES/a, dest: ROOT, " + more);
    }

    @Test
    void aFileOfTheSameSizeAndTimeIsStillReplacedAndComesBack() {
        bench.shell(TREE + "tar -cf a top; cp -a top ../root; cd ../root/top; rm same; echo eno >bin/run;"
                + " touch -r ../../sources/top/same bin/run; ln -sfn other link; rm -r doc; echo file >doc");
        bench.contract("unarchive", "src: SOURCES/a, dest: ROOT");
    }

    @Test
    void aZipKeepsTheContractOverOldFiles() {
        zip(bench, "d/a b", "new", "d/same", "same", "e/f/g", "");
        bench.shell("cd ../root; mkdir d; printf old >'d/a b'; printf same >d/same");
        bench.contract("unarchive", "src: SOURCES/a.zip, dest: ROOT, remote_src: true");
    }

    @Test
    void aZipWithALongListIsReadToItsStart() {
        zip(
                bench,
                IntStream.range(0, 2000)
                        .boxed()
                        .flatMap(i -> Stream.of("x".repeat(80) + i, ""))
                        .toArray(String[]::new));
        bench.apply("unarchive", "src: SOURCES/a.zip, dest: ROOT, remote_src: true, include: ['*x0']");
        assertThat(bench.root.toFile().list()).containsExactly("x".repeat(80) + 0);
    }

    @Test
    void aRollbackLeavesWhatWasChangedOrAddedSince() {
        bench.shell(TREE + "tar -cf a top");
        assertThatThrownBy(() -> bench.undoAfter(
                        "unarchive",
                        "src: SOURCES/a, dest: ROOT",
                        "cd ../root/top; rm same; echo edit >same; : >doc/mine"))
                .hasMessageContaining("same stays");
        assertThat(bench.shell("cd ../root; find . -mindepth 2 | sort").lines())
                .containsExactly("./top/doc", "./top/doc/mine", "./top/same");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tar -Pcf a --transform 's,^,../out/,' f                                        | outside
            tar -Pcf a --transform 's,^,d/../../out/,' f                                   | outside
            ln -s ../out l; tar -cf a l; tar -rf a --transform 's,^,l/,' f                 | outside
            ln -s ../out ../root/l; tar -cf a --transform 's,^,l/,' f                      | outside
            echo text >a                                                                   | cannot unpack
            : >a                                                                           | cannot unpack
            head -c 99999 /dev/urandom >f; tar -czf b f; head -c 50000 b >a                | cannot unpack
            printf 'PK\\003\\004 and no more' >a                                           | damaged
            """)
    void aBadArchiveWritesNothing(String script, String words) {
        bench.shell("mkdir ../out; echo x >f; " + script);
        assertThat(bench.failure("unarchive", "src: SOURCES/a, dest: ROOT")).contains(words);
        assertThat(bench.shell("find ../out ../root -mindepth 1 ! -type l")).isEmpty();
    }

    @Test
    void aZipOrAnOptionCannotLeadOutsideEither() {
        zip(bench, "../f", "x");
        assertThat(bench.failure("unarchive", "src: SOURCES/a.zip, dest: ROOT")).contains("outside");
        assertThat(bench.failure("unarchive", "src: SOURCES/a.zip, dest: ROOT, extra_opts: [-P]"))
                .contains("not supported");
    }

    @Test
    void aLinkToAFolderInsideTheDestinationIsFollowed() {
        bench.shell("mkdir lib ../root/real; ln -s real ../root/lib; echo x >lib/f; tar -cf a lib");
        bench.apply("unarchive", "src: SOURCES/a, dest: ROOT");
        assertThat(bench.root.resolve("real/f")).hasContent("x\n");
        assertThat(bench.root.resolve("lib")).isSymbolicLink();
    }
}
