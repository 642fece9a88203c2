package org.woolyprovision.core.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class FetchTest {
    @TempDir
    Path folder;

    @Test
    void aLargeFileComesInPartsAndKeepsTheContract() throws IOException {
        try (Bench bench = new Bench(folder)) {
            bench.shell("head -c 4200000 /dev/urandom >large; echo x >small");
            bench.contract("fetch", "src: SOURCES/small, dest: ROOT");
            bench.contract("fetch", "src: SOURCES/large, dest: ROOT/new/, flat: true");
        }
    }

    @Test
    void aSourceCannotClimbOutOfTheDestination() throws IOException {
        try (Bench bench = new Bench(folder)) {
            bench.shell("echo x >f");
            assertThat(bench.failure("fetch", "src: /../..SOURCES/f, dest: ROOT/d"))
                    .contains("outside");
            assertThat(bench.root).isEmptyDirectory();
        }
    }
}
