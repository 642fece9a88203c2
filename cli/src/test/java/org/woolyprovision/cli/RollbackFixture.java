package org.woolyprovision.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.cli.SiteFolder.Ran;

/** A site with one local host, whose runs are taken back. */
@Tag("slow")
abstract class RollbackFixture {
    static final String EDIT =
            "- {name: Edit, lineinfile: {path: '{{ home }}/conf', regexp: '^port', line: 'port 2'}}\n";
    static final String CONF = "a\nport 1\nb\nc\n";
    static final String RELOAD = """
          handlers:
            - {name: Reload, shell: 'cat {{ home }}/conf >>{{ home }}.reloads'}
        """;

    @TempDir
    Path folder;

    SiteFolder site;
    Path home;

    @BeforeEach
    void makeSite() throws IOException {
        site = new SiteFolder(folder)
                .withHosts()
                .write("inventory/hosts", "[nodes]\ngpu01\n")
                .write("gpu01/conf", CONF);
        home = folder.resolve("gpu01");
    }

    Ran expect(int exit, String... arguments) {
        Ran ran = site.run(arguments);
        assertThat(ran.exit()).as(ran.all()).isEqualTo(exit);
        return ran;
    }

    String apply(String... flags) {
        return (String) expect(
                        0,
                        Stream.concat(Stream.of("apply", "site.yml", "--format=json"), Stream.of(flags))
                                .toArray(String[]::new))
                .json("run.id");
    }

    String sh(String script) throws Exception {
        Process shell = new ProcessBuilder("sh", "-ec", script)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .start();
        String said = new String(shell.getInputStream().readAllBytes(), UTF_8);
        assertThat(shell.waitFor()).as(said).isZero();
        return said;
    }

    String everything() throws Exception {
        return sh(
                "find . -type d -printf '%p %m\\n' -o -type l -printf '%p %l\\n' -o -printf '%p %m %U %T@\\n' -exec sha256sum {} + | sort; getfacl -Rs .");
    }

    void play(String tasks, String more) throws IOException {
        site.tasks(tasks).write("site.yml", Files.readString(folder.resolve("site.yml")) + more);
    }
}
