package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.cli.SiteFolder.Ran;

/** The example in {@code examples/site-module}. */
@Tag("slow")
class SiteModuleTest {
    private static final Path EXAMPLE = Shell.CHECKOUT.resolve("examples/site-module");
    private static final String LIST = "classes/META-INF/services/org.woolyprovision.engine.module.TaskModule";

    @TempDir
    Path folder;

    private SiteFolder site;

    @BeforeEach
    void buildTheExample() throws IOException {
        site = new SiteFolder(folder)
                .write("host_vars/localhost.yml", "provision_state_dir: HERE/state")
                .write(LIST, Files.readString(EXAMPLE.resolve(LIST.replace("classes", "src"))));
        Files.copy(EXAMPLE.resolve("site.yml"), folder.resolve("site.yml"));
        Files.copy(EXAMPLE.resolve("wooly-provision.toml"), folder.resolve("wooly-provision.toml"));
        compile(EXAMPLE.resolve("src/example/LoginNotice.java"));
        pack();
    }

    @Test
    void aSitesModuleGetsPlansDriftRollbackAndAManual() {
        assertThat(site.run("doc", "login_notice").out()).contains("Keeps a notice", "/etc/motd");
        assertThat(site.run("plan").out()).contains("+localhost: The GPUs are off on Friday.");
        assertThat(site.run("drift").exit()).isEqualTo(2);

        assertThat(site.run("apply").exit()).isZero();
        assertThat(folder.resolve("notice.txt")).hasContent("localhost: The GPUs are off on Friday.");
        assertThat(site.run("drift").exit()).isZero();

        assertThat(site.run("rollback").exit()).isZero();
        assertThat(folder.resolve("notice.txt")).doesNotExist();
    }

    @Test
    void aSavedPlanIsRefusedOnceTheJarHasChanged() throws IOException {
        assertThat(site.run("plan", "-o", "change.plan", "--plan-key", "key").exit())
                .isZero();
        site.write("classes/more.txt", "more");
        pack();

        assertThat(site.run("apply", "--plan", "change.plan", "--plan-key", "key")
                        .all())
                .contains("site-modules.jar");
        assertThat(folder.resolve("notice.txt")).doesNotExist();
    }

    @Test
    void aJarThatCannotBeUsedIsNamedWithTheRemedy() throws IOException {
        site.write(LIST, "example.Misspelt");
        pack();
        assertRefused("example.Misspelt", "check the class names");

        site.write(LIST, "");
        pack();
        assertRefused("no jar of module_jars has a module");

        site.write("site-modules.jar", "text");
        assertRefused("site-modules.jar cannot be read as a jar");

        Files.delete(folder.resolve("site-modules.jar"));
        assertRefused("site-modules.jar does not exist", "build it");
    }

    @ParameterizedTest
    @CsvSource({"Integer.parseInt(args.text());, NumberFormatException", "Gone.use();, List its libraries"})
    void aFaultInASitesModuleFailsItsTaskAndNamesItsLine(String fault, String words) throws IOException {
        String source = Files.readString(EXAMPLE.resolve("src/example/LoginNotice.java"));
        site.write(
                "LoginNotice.java",
                source.replace("Content wanted", fault + "Content wanted") + "class Gone { static void use() {} }");
        compile(folder.resolve("LoginNotice.java"));
        Files.delete(folder.resolve("classes/example/Gone.class"));
        pack();

        Ran ran = site.run("apply");

        assertThat(ran.all())
                .contains("this site's own", "LoginNotice.java:", words)
                .doesNotContain("internal error");
        assertThat(ran.exit()).isEqualTo(1);
    }

    private void compile(Path source) {
        tool("javac", "-cp", System.getProperty("java.class.path"), "-d", folder + "/classes", source.toString());
    }

    private void assertRefused(String... words) {
        Ran ran = site.run("validate");
        assertThat(ran.err()).contains(words);
        assertThat(ran.exit()).isEqualTo(4);
    }

    private void pack() throws IOException {
        Files.deleteIfExists(folder.resolve("site-modules.jar"));
        tool("jar", "-cf", folder + "/site-modules.jar", "-C", folder + "/classes", ".");
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
