package org.woolyprovision.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.cli.SiteFolder.Ran;

class ReferenceTest {
    @TempDir
    static Path share;

    @BeforeAll
    static void writeShare() throws IOException {
        Reference.main(new String[] {"share", share.toString()});
        Files.createFile(share.resolve("my-playbook.yml"));
    }

    @Test
    void theReferencePagesAreCurrent() throws IOException {
        Reference.docs()
                .forEach((name, page) -> assertThat(Path.of("../docs", name))
                        .as("run scripts/reference")
                        .content(UTF_8)
                        .isEqualTo(page));
    }

    @Test
    void everyVariableIsOnItsPageWithAMeaning() throws IOException {
        String page = Reference.docs().get("variables.md");

        assertThat(Bundled.defaults().keySet())
                .allSatisfy(name -> assertThat(page).containsPattern("`" + name + "[:`]"));
        assertThat(page).doesNotContain("|  |");
    }

    @Test
    @Tag("slow")
    void manShowsEveryPageWithoutAWarning() throws Exception {
        try (Stream<Path> listing = Files.list(share.resolve("man/man1"))) {
            List<Path> pages = listing.toList();
            assertThat(pages).hasSize(17);
            for (Path page : pages) {
                Ran shown = Shell.run(share, "groff", "-man", "-ww", "-Tutf8", "-P-cbou", page.toString());

                assertThat(shown.err()).isEmpty();
                assertThat(shown.out()).contains("SYNOPSIS", "--format FORMAT", "EXIT STATUS");
            }
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({
        "bash, rollb, rollback",
        "bash, plan --skip, plan --skip-tags",
        "bash, drift --format js, drift --format json",
        "bash, plan -i my-p, plan -i my-playbook.yml",
        "bash, vault rek, vault rekey",
        "bash, apply my-p, apply my-playbook.yml",
        "bash, drift --format=js, drift --format=json",
        "bash, drift --fail-on cri, drift --fail-on critical",
        "bash, schedule --name x ins, schedule --name x install",
        "bash, schedule install my-p, schedule install my-playbook.yml",
        "zsh, plan -c lo, plan -c local",
        "zsh, rollb, rollback",
        "zsh, plan --skip, plan --skip-tags",
        "zsh, drift --format js, drift --format json",
        "zsh, vault rek, vault rekey",
        "zsh, apply -i my-p, apply -i my-playbook.yml",
        "zsh, schedule install my-p, schedule install my-playbook.yml"
    })
    void aTabCompletesTheLine(String shell, String typed, String completed) throws Exception {
        Path typist = Path.of("src/test/resources/org/woolyprovision/cli/press-tab.py")
                .toAbsolutePath();

        Ran ran = Shell.run(share, "python3", typist.toString(), shell, typed);

        assertThat(ran.out()).as(ran.err()).startsWith(completed);
    }
}
