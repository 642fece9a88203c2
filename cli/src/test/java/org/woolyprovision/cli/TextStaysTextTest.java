package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import org.jsoup.Jsoup;
import org.woolyprovision.cli.SiteFolder.Ran;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.testing.AwkwardText;

/** A variable goes into names, commands and files, comes back as a host's answer, and ends in each report. */
@Tag("slow")
class TextStaysTextTest {
    private static final String TASKS = """
            - {name: "Write {{ text }}", copy: {content: "{{ text }}", dest: "{{ home }}/{{ file }}"}}
            - lineinfile: {path: "{{ home }}/line-{{ file }}", line: a, create: true, validate: "test -f %s"}
            - file: {src: "{{ file }}", path: "{{ home }}/link", state: link, force: true}
            - template: {src: say.sh.ftl, dest: "{{ home }}/say.sh"}
            - when: not ansible_check_mode
              block:
                - {command: {argv: [sh, say.sh], chdir: "{{ home }}"}, register: answer}
                - {find: {paths: "{{ home }}", patterns: "line-*"}, register: found}
                - copy: {content: "{{ answer.stdout }}{{ found.files[0].path | basename }}", dest: "{{ home }}/answer"}
                - shell: {cmd: "printf %s {{ text | quote }} \\"$TEXT\\" >quoted", chdir: "{{ home }}"}
                  environment: {TEXT: "{{ text }}"}
                - command: {argv: [cp, --, "./{{ file }}", copied], chdir: "{{ home }}", expand_argument_vars: false}
            """;

    private Path folder;

    @BeforeTry
    void makeFolder() throws Exception {
        folder = Files.createTempDirectory("text").toRealPath();
    }

    @AfterTry
    void removeFolder() throws Exception {
        Shell.run(folder, "rm", "-rf", folder.toString());
    }

    @Provide
    Arbitrary<String> awkward() {
        return Arbitraries.of(AwkwardText.PIECES)
                .list()
                .ofMinSize(1)
                .ofMaxSize(10)
                .map(pieces -> String.join("", pieces));
    }

    @Property(tries = 25, seed = "1")
    void inFileNamesCommandsAndReports(@ForAll("awkward") String text) throws Exception {
        // As in Ansible, a path that is given to a module has its variables and a leading tilde expanded.
        String file = text.replaceAll("\\$(?=[{H1])", "\\$ ").replaceFirst("^~", "-~") + ".";
        SiteFolder site = new SiteFolder(folder)
                .withHosts()
                .tasks(TASKS)
                .write("inventory/hosts", "gpu01")
                .write("templates/say.sh.ftl", "printf '%s.' ${quote(text)}\n")
                .write(
                        "inventory/host_vars/gpu01.json",
                        Json.write(Map.of("text", unsafe(text), "file", unsafe(file))));
        Path home = folder.resolve("gpu01");

        expect(2, site.run("drift", "site.yml", "--report", "r.json", "--report", "r.html", "--report", "r.prom"));
        assertThat(ReportSchema.read(folder.resolve("r.json")).findValuesAsText("subject"))
                .contains(home + "/" + file);
        assertThat(Jsoup.parse(folder.resolve("r.html").toFile()).select("img")).isEmpty();
        assertThat(Files.readAllLines(folder.resolve("r.prom")))
                .allMatch(line -> line.matches("# .*|\\w+(\\{(\\w+=\"([^\"\\\\]|\\\\.)*\",?)*})? [-\\d.E]+"));

        expect(0, site.run("apply", "site.yml", "-D", "-v"));
        assertThat(read(home, "copied")).isEqualTo(text);
        assertThat(read(home, "link")).isEqualTo(text);
        assertThat(read(home, "quoted")).isEqualTo(text + text);
        assertThat(read(home, "answer")).isEqualTo(text + ".line-" + file);

        expect(0, site.run("history", "-v", (String)
                site.run("history", "--format=json").json("history.runs.0.id")));
        expect(0, site.run("rollback", "-D"));
        assertThat(home.toFile().list()).containsExactlyInAnyOrder("quoted", "copied");
        assertThat(folder.resolve(AwkwardText.TRACE)).doesNotExist();
    }

    private static void expect(int exit, Ran ran) {
        assertThat(ran.exit()).as(ran.all()).isEqualTo(exit);
        assertThat(ran.all()).doesNotContain(List.of("\r", "\u202e", "\u2028"));
    }

    private static String read(Path home, String name) throws Exception {
        return Files.readString(home.resolve(name));
    }

    private static Map<String, String> unsafe(String text) {
        return Map.of("__ansible_unsafe", text);
    }
}
