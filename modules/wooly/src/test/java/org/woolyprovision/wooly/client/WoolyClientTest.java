package org.woolyprovision.wooly.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Content;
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
                .hasSize(6);
    }

    @Test
    void aNewReleaseReachesEveryNameInOneStep() throws IOException {
        WoolyClient.Args args = into(node);
        try (LocalHost host = new LocalHost()) {
            host.apply(new WoolyClient(), args);
            Libraries.NAMES.forEach(name -> assertThat(node.resolve(name)).hasBinaryContent(Libraries.elf(name)));
            for (String name : Libraries.NAMES) {
                Files.write(source.resolve(name), Libraries.elf("new " + name));
                Files.setLastModifiedTime(source.resolve(name), FileTime.fromMillis(0));
            }

            assertThat(host.plan(new WoolyClient(), args).changes())
                    .filteredOn(
                            change -> !((Change.OfPath) change).path().text().contains("/set-"))
                    .singleElement()
                    .isInstanceOfSatisfying(
                            Change.MakeLink.class,
                            link -> assertThat(link.path().text()).endsWith("/current"));
            host.apply(new WoolyClient(), args);
        }

        Libraries.NAMES.forEach(name -> assertThat(node.resolve(name)).hasBinaryContent(Libraries.elf("new " + name)));
        assertThat(node.toFile().list())
                .filteredOn(name -> name.startsWith("set-"))
                .hasSize(1);
    }

    @Test
    void looseLibrariesAndLinksBetweenThemAreTakenOver() throws IOException {
        Files.write(node.resolve("libpreload.so"), Libraries.elf("old"));
        Files.createSymbolicLink(node.resolve("libwooly.so"), Path.of("libpreload.so"));

        ModuleContract.check(node, new WoolyClient(), into(node));
    }

    @Test
    void aChangedLibraryAndAWrongModeAreMended() throws IOException {
        try (LocalHost host = new LocalHost()) {
            host.apply(new WoolyClient(), into(node));
            Files.write(node.resolve("libwooly.so"), Libraries.elf("old"));
            Files.setPosixFilePermissions(node.resolve("libpreload.so"), PosixFilePermissions.fromString("rw-------"));

            assertThat(host.plan(new WoolyClient(), into(node)).changes())
                    .hasExactlyElementsOfTypes(Change.SetAttributes.class, Change.WriteFile.class);
        }
    }

    @Test
    void aMissingFolderIsRefused() {
        try (LocalHost host = new LocalHost()) {
            assertThatThrownBy(() -> host.plan(new WoolyClient(), into(node.resolve("missing"))))
                    .hasMessageContaining("is not a folder");
        }
    }

    @Test
    void aLibraryMustHaveTheChecksumThatTheSiteGives() throws IOException {
        ClientSource plain = Libraries.folder(source, Libraries.X86_64);
        Function<String, ClientSource> pinned = text -> new ClientSource(
                Optional.empty(),
                Optional.empty(),
                plain.path(),
                "",
                Libraries.NAMES,
                Optional.of(Map.of(
                        "libpreload.so",
                        Content.of(Libraries.elf("libpreload.so")).sha256().toUpperCase(Locale.ROOT),
                        "libwooly.so",
                        Content.of(Libraries.elf(text)).sha256())));

        Libraries.assertWhole(pinned.apply("libwooly.so").libraries());
        assertThatThrownBy(() -> pinned.apply("another").libraries())
                .hasMessageContaining("libwooly.so has the checksum");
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
