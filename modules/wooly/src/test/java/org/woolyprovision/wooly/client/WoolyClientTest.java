package org.woolyprovision.wooly.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.testing.LocalHost;
import org.woolyprovision.engine.testing.ModuleContract;

class WoolyClientTest {
    @TempDir
    Path source;

    @TempDir
    Path node;

    @Test
    void aFirstInstallKeepsTheContract() throws IOException {
        assertThat(ModuleContract.check(node, new WoolyClient(), into(node)).reports())
                .hasSize(2);
    }

    @Test
    void anOldLibraryAndAWrongModeAreMended() throws IOException {
        Files.write(node.resolve("libwooly.so"), Libraries.elf("old"));
        Files.setPosixFilePermissions(
                Files.write(node.resolve("libpreload.so"), Libraries.elf("libpreload.so")),
                PosixFilePermissions.fromString("rw-------"));
        try (LocalHost host = new LocalHost()) {
            assertThat(host.plan(new WoolyClient(), into(node)).changes())
                    .hasExactlyElementsOfTypes(Change.SetAttributes.class, Change.WriteFile.class);
        }

        ModuleContract.check(node, new WoolyClient(), into(node));
    }

    @Test
    void aMissingFolderAndALinkBetweenUnequalLibrariesAreRefused() throws IOException {
        Files.write(node.resolve("libpreload.so"), Libraries.elf("old"));
        Files.createSymbolicLink(node.resolve("libwooly.so"), Path.of("libpreload.so"));
        try (LocalHost host = new LocalHost()) {
            assertThatThrownBy(() -> host.plan(new WoolyClient(), into(node.resolve("missing"))))
                    .hasMessageContaining("is not a folder");
            assertThatThrownBy(() -> host.plan(new WoolyClient(), into(node))).hasMessageContaining("Remove the links");
        }
    }

    @ParameterizedTest
    @CsvSource({"62,x86_64", "183,aarch64", "21,ppc64le", "243,ELF machine 243"})
    void aLibrarysProcessorIsNamedAsUnameNamesIt(int machine, String name) throws IOException {
        assertThat(Elf.machineOf(Files.write(source.resolve("library"), Libraries.elf(machine, ""))))
                .contains(name);
    }

    @Test
    void aRealLibraryIsWhole() {
        assertThat(Elf.machineOf(Path.of(System.getProperty("java.home"), "lib/libjava.so")))
                .isPresent();
    }

    private WoolyClient.Args into(Path folder) throws IOException {
        return new WoolyClient.Args(
                Libraries.folder(source, Libraries.X86_64),
                new HostPath(folder.toString()),
                System.getProperty("user.name"),
                Long.toString(new UnixSystem().getGid()));
    }
}
