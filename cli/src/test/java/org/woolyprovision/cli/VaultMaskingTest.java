package org.woolyprovision.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.vault.Envelope;
import org.woolyprovision.engine.vault.Password;

/** Every planted secret holds the mark, which no output and no report may. */
class VaultMaskingTest {
    private static final String MARK = "XyZZy";
    private static final Password PASSWORD = new Password("default", "sesame".getBytes(UTF_8));
    private static final List<String> TRANSFORMED =
            List.of(Base64.getEncoder().encodeToString("user:word-XyZZy".getBytes(UTF_8)), "XYZZY", "yZZyX", "4711");

    @TempDir
    Path folder;

    private SiteFolder site;
    private final StringBuilder seen = new StringBuilder();

    private static String seal(String text) {
        return Envelope.seal(text.getBytes(UTF_8), PASSWORD);
    }

    @BeforeEach
    void plant() throws IOException {
        site = new SiteFolder(folder)
                .withHosts()
                .write("pw", "sesame\n")
                .write("group_vars/all/vault.yml", seal("""
                        word: word-XyZZy
                        awkward: "it's \\"XyZZy\\" \\\\ ü"
                        block: "first XyZZy\\nsecond XyZZy\\n"
                        pin: 4711
                        one: 1
                        flag: true
                        """))
                .write(
                        "group_vars/all/inline.yml",
                        "inline: !vault |\n" + seal("inline-XyZZy").indent(2))
                .write("files/key", seal("a\nkey-XyZZy\n"))
                .write("templates/conf.j2", seal("{{ inventory_hostname }} template-XyZZy\n"))
                .write("gpu01/app.conf", "port=1\npassword=old-XyZZy\n")
                .write("site.yml", """
                        - name: Play {{ word }}
                          hosts: gpu01
                          gather_facts: false
                          tasks:
                            - name: Task {{ inline }}
                              debug: {msg: "{{ [word, awkward, block] }} pin {{ pin }}, 1 is true"}
                            - debug: {var: "hostvars[inventory_hostname]"}
                            - debug: {msg: "{{ item | upper }} {{ item[::-1] }} {{ item | quote }}"}
                              loop: ["{{ word }}", "{{ awkward }}"]
                            - copy: {content: "port=1\\npassword={{ inline }}\\n", dest: "{{ home }}/app.conf"}
                            - lineinfile: {path: "{{ home }}/app.conf", line: more}
                            - copy: {content: "{{ ('user:' ~ word) | b64encode }}\\n{{ block }}", dest: "{{ home }}/auth"}
                            - copy: {src: key, dest: "{{ home }}/key"}
                            - template: {src: conf.j2, dest: "{{ home }}/conf"}
                            - file: {path: "{{ home }}/{{ word }}", state: directory}
                            - shell: "echo {{ awkward | quote }} {{ inline }} >&2; exit 3"
                              ignore_errors: true
                              register: echoed
                            - debug: {var: echoed}
                            - fail: {msg: "bad {{ block | to_json }}"}
                              ignore_errors: true
                        """);
    }

    private SiteFolder.Ran run(int exit, String line) {
        SiteFolder.Ran ran = site.run(line.split(" "));
        assertThat(ran.exit()).as(line + "\n" + ran.all()).isEqualTo(exit);
        seen.append(ran.all());
        return ran;
    }

    @Test
    void noOutputOrReportShowsASecret() throws IOException {
        String key = " --plan-key plan.key";
        String vault = " --vault-password-file pw";
        SiteFolder.Ran plan = run(0, "plan site.yml -vvv -o saved.plan" + key + vault);
        run(0, "plan site.yml --format json" + vault);
        run(0, "plan site.yml --list-tasks" + vault);
        run(2, "drift site.yml --report-dir reports --report m.prom --notify-command cat>told" + vault);
        run(2, "drift site.yml --format json" + vault);
        run(0, "apply --plan saved.plan -D -vvv" + key);
        assertThat(folder.resolve("gpu01/app.conf")).content().contains("password=inline-XyZZy");
        assertThat(folder.resolve("gpu01/key")).hasContent("a\nkey-XyZZy\n");
        for (String form : List.of("--list", "--list --yaml", "--graph --vars", "--host gpu01 --explain")) {
            run(0, "inventory " + form + vault);
            run(0, "inventory --format json " + form + vault);
        }

        // Whoever looks back may have neither the password nor the vault.
        Files.move(folder.resolve("group_vars"), folder.resolve("away"));
        Object id = run(0, "history --format json").json("history.runs.0.id");
        run(0, "history -v " + id);
        run(0, "history --format json " + id);
        run(0, "rollback -D -v");
        assertThat(folder.resolve("gpu01/app.conf")).content().contains("old-XyZZy");
        run(0, "history -v " + run(0, "history --format json").json("history.runs.0.id"));

        try (Stream<Path> reports = Files.walk(folder.resolve("reports"))) {
            for (Path file : Stream.concat(
                            reports.filter(Files::isRegularFile),
                            Stream.of("m.prom", "told", "saved.plan").map(folder::resolve))
                    .toList()) {
                seen.append(Files.readString(file).replaceAll("\"sealed\": .*", ""));
            }
        }
        assertThat(seen.toString()
                        .lines()
                        .filter(line -> line.contains(MARK)
                                || TRANSFORMED.stream()
                                        .anyMatch(text ->
                                                line.matches(".*(?<![\\w.-])" + text + "(?!\\d).*|.*-XYZZY.*"))))
                .isEmpty();
        assertThat(plan.out())
                .contains("Task ********", " port=1", "-password=(earlier value, hidden)", "+password=********")
                .contains("from an encrypted file");
        assertThat(seen).contains("pin ********, 1 is true");
    }

    @Test
    void aRollbackWithoutTheVaultMasksTheHandlersThatItRepeats() throws IOException {
        site.write("site.yml", """
                - hosts: gpu01
                  gather_facts: false
                  tasks:
                    - {copy: {content: new, dest: "{{ home }}/new"}, notify: tell}
                  handlers:
                    - name: tell
                      shell: "echo {{ awkward | quote }} $A | tee -a {{ home }}/told >&2; test -e {{ home }}/new"
                      environment: {A: "{{ inline }}"}
                """);
        run(0, "apply site.yml --vault-id pw");
        Files.move(folder.resolve("group_vars"), folder.resolve("away"));

        assertThat(run(1, "rollback -v").all()).contains("******** ********");
        run(0, "history -v " + run(0, "history --format json").json("history.runs.0.id"));

        assertThat(Files.readAllLines(folder.resolve("gpu01/told")))
                .hasSize(2)
                .allMatch(line -> line.endsWith("inline-XyZZy"));
        assertThat(seen).doesNotContain(MARK);
    }

    @Test
    void anEncryptedArchiveAFetchAndCopiesOfAHiddenFileHaveNoDiff() throws IOException {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(archive)) {
            for (String name : List.of("app.conf", "keys/new")) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write("member-XyZZy\n".getBytes(UTF_8));
            }
        }
        site.write("files/a.zip", Envelope.seal(archive.toByteArray(), PASSWORD))
                .write("files/tree/plain", "plain-XyZZy\n")
                .write("gpu01/id", "private-XyZZy\n")
                .write("site.yml", """
                        - hosts: gpu01
                          gather_facts: false
                          tasks:
                            - unarchive: {src: a.zip, dest: "{{ home }}"}
                            - {copy: {src: tree, dest: "{{ home }}"}, no_log: true}
                            - copy: {src: "{{ home }}/tree/plain", dest: "{{ home }}/twin", remote_src: true}
                            - fetch: {src: "{{ home }}/id", dest: got/, flat: true}
                            - lineinfile: {path: "{{ home }}/{{ item }}", line: "in {{ item }}", create: true}
                              loop: [app.conf, keys/new, tree/plain, twin, open]
                        """);

        run(0, "plan site.yml --vault-id pw");
        run(0, "apply site.yml -D --vault-id pw");
        assertThat(folder.resolve("gpu01/keys/new")).hasContent("member-XyZZy\nin keys/new\n");
        Files.move(folder.resolve("group_vars"), folder.resolve("away"));
        run(0, "history -v " + run(0, "history --format json").json("history.runs.0.id"));

        assertThat(seen).contains("+in open").doesNotContain(MARK);
    }

    @Test
    void anErrorShowsNeitherASecretNorALineOfAnEncryptedFile() throws IOException {
        site.tasks("- file: {path: /nowhere, state: \"{{ inline }}\"}\n");
        run(4, "validate site.yml --vault-id pw");
        run(4, "validate site.yml --vault-id pw --format json");
        site.tasks("- template: {src: conf.j2, dest: /nowhere}\n")
                .write("templates/conf.j2", seal("XyZZy {{ gone }}\n"));
        run(4, "validate site.yml --vault-id pw");
        site.write("group_vars/all/vault.yml", seal("a: 1\nb: \"XyZZy\" XyZZy\n"));

        assertThat(run(4, "validate site.yml --vault-id pw").err()).contains("vault.yml:2:");
        assertThat(seen).contains("********", "gone").doesNotContain(MARK);
    }

    @Test
    void aPasswordIsAskedForOnceAndNeverAtNight() throws IOException {
        site.tasks("- copy: {content: \"{{ inline }}\", dest: \"{{ home }}/out\"}\n")
                .typing("sesame\nyes\n");

        run(0, "apply site.yml -J --confirm");

        assertThat(folder.resolve("gpu02/out")).hasContent("inline-XyZZy");
        assertThat(run(4, "schedule install site.yml -C -J").err()).contains("--vault-password-file");
        site.exporting("ANSIBLE_VAULT_PASSWORD_FILE", "pw");
        run(0, "rollback");
        assertThat(folder.resolve("gpu02/out")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            quoteCharacter = '`',
            value = {
                "XyZZy\\\\slash-XyZZy ~ command: echo -p{{ s }}",
                "XyZZy\\\"bc\\\"d-XyZZy ~ command: echo -p{{ s }}",
                "XyZZy@ss/w0rd+ XyZZy ~ debug: {msg: \"{{ {'k': s} | urlencode }}\"}",
                "XyZZy@ss/w0rd+XyZZy ~ copy: {content: x, dest: '{{ home }}/{{ s }}'}",
                "1-XyZZy\\e2-XyZZy ~ debug: {msg: \"{{ {'k': s} | to_yaml }} {{ [s] | string }}\"}"
            })
    void whatACommandAUrlAPathOrAnEscapeMakesOfOneIsMasked(String secret, String task) throws IOException {
        site.write("group_vars/all/more.yml", seal("s: \"" + secret + "\"\n")).tasks("- " + task + "\n");

        SiteFolder.Ran ran = site.run("apply", "site.yml", "-l", "gpu01", "-vv", "--vault-password-file", "pw");

        assertThat(ran.all()).contains("********").doesNotContain(MARK);
    }
}
