package org.woolyprovision.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.cli.SiteFolder.Ran;

/** Runs the launcher in a built checkout, with no Maven on the path: asking for Maven shows that it would build. */
@Tag("slow")
class LauncherTest {
    private static final List<String> SOURCES = List.of(
            "pom.xml",
            "modules/core/pom.xml",
            "engine/src/main/A.java",
            "playbooks/roles/a.yml",
            "templates/a.ftl",
            "engine/src/test/ATest.java");

    @TempDir
    Path folder;

    private Path checkout;

    @BeforeEach
    void makeBuiltCheckout() throws IOException {
        checkout = folder.resolve("my checkout");
        for (String source : SOURCES) {
            new SiteFolder(checkout).write(source, "");
        }
        Files.copy(
                Path.of("../wooly-provision"), checkout.resolve("wooly-provision"), StandardCopyOption.COPY_ATTRIBUTES);
        new SiteFolder(checkout)
                .write("packaging/src/launch.sh", Files.readString(Path.of("../packaging/src/launch.sh")));
        try (Stream<Path> paths = Files.walk(checkout)) {
            for (Path path : paths.toList()) {
                Files.setLastModifiedTime(path, FileTime.fromMillis(1_000_000));
            }
        }
        writeJar(Files.createDirectories(checkout.resolve("cli/target/lib")).resolveSibling("wooly-provision.jar"));

        Path bin = Files.createDirectory(folder.resolve("bin"));
        Files.createSymbolicLink(bin.resolve("link"), Path.of("../my checkout/wooly-provision"));
        Files.createSymbolicLink(bin.resolve("wooly-provision"), bin.resolve("link"));
        for (String tool :
                List.of("readlink", "dirname", "locale", "find", "head", "mkdir", "touch", "flock", "cksum")) {
            Stream.of(System.getenv("PATH").split(":"))
                    .map(directory -> Path.of(directory, tool))
                    .filter(Files::isExecutable)
                    .findFirst()
                    .ifPresent(found -> link(bin.resolve(tool), found));
        }
    }

    /** JUnit warns of each link that leads out of its folder. */
    @AfterEach
    void removeLinks() throws IOException {
        try (Stream<Path> links = Files.list(folder.resolve("bin"))) {
            for (Path link : links.toList()) {
                Files.delete(link);
            }
        }
    }

    @Test
    void aPathOutsideAsciiWorksThroughLinksInTheCLocale() throws Exception {
        Ran ran = shell("""
                name=$(printf 'caf\\303\\251 1.yml')
                echo '- {hosts: localhost, tasks: []}' >"$name"
                wooly-provision validate "$name"; status=$?
                command -p rm "$name"; exit $status
                """);
        assertThat(ran.err()).isEmpty();
        assertThat(ran.out()).startsWith("Valid: café 1.yml.");
        assertThat(ran.exit()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "touch pom.xml",
                "touch modules/core/pom.xml",
                "touch engine/src/main/A.java",
                "touch templates/b.ftl",
                "command -p rm playbooks/roles/a.yml",
                "command -p rm cli/target/wooly-provision.jar",
                "touch cli/target/launcher.building"
            })
    void aChangedOrDeletedSourceOrAnUnfinishedBuildNeedsABuild(String change) throws Exception {
        Ran ran = shell("cd 'my checkout' && " + change + " && ./wooly-provision --version");
        assertThat(ran.err()).contains("Maven is needed", "apt-get install");
        assertThat(ran.out()).isEmpty();
        assertThat(ran.exit()).isEqualTo(4);
    }

    @Test
    void aChangedTestNeedsNoBuild() throws Exception {
        Ran ran = shell("touch 'my checkout/engine/src/test/ATest.java' && wooly-provision --version");
        assertThat(ran.out()).startsWith("wooly-provision ");
    }

    @Test
    void missingJavaIsNamed() throws Exception {
        Ran ran = shell("unset JAVA_HOME; wooly-provision --version");
        assertThat(ran.err()).contains("Java 17 or newer is needed", "apt-get install");
        assertThat(ran.exit()).isEqualTo(4);
    }

    private Ran shell(String script) throws Exception {
        ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", script)
                .directory(folder.toFile())
                .redirectError(folder.resolve("err").toFile());
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of("PATH", folder + "/bin", "LANG", "C", "JAVA_HOME", System.getProperty("java.home")));
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Ran(process.waitFor(), out, Files.readString(folder.resolve("err")));
    }

    /** A jar that runs the classes under test. */
    private static void writeJar(Path jar) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, Main.class.getName());
        manifest.getMainAttributes()
                .put(
                        Attributes.Name.CLASS_PATH,
                        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                                .map(entry -> Path.of(entry).toUri().toString())
                                .collect(Collectors.joining(" ")));
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        Files.setLastModifiedTime(jar, FileTime.fromMillis(2_000_000));
    }

    private static void link(Path link, Path target) {
        try {
            Files.createSymbolicLink(link, target);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
