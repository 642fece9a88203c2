package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.cli.SiteFolder.Ran;
import org.woolyprovision.engine.shell.ShellWords;
import org.woolyprovision.engine.testing.Manual;
import org.woolyprovision.engine.testing.Manual.Example;

/** The manual's links and examples, as far as they need no cluster. {@code ManualIT} runs the commands on one. */
@Tag("slow")
class ManualTest {
    private static final Manual MANUAL = new Manual(Shell.CHECKOUT);
    private static final String SLURM_CONF = """
            ClusterName=c
            GresTypes=gpu
            NodeName=DEFAULT Gres=gpu:h100:8
            NodeName=gpu[01-04] NodeAddr=192.0.2.[11-14]  # rack 1
            PartitionName=dev Nodes=gpu[01-04] OverSubscribe=EXCLUSIVE
            """;

    @TempDir
    Path folder;

    @Test
    void everyLinkLeadsToAFileAndAHeadingAndTheReadmeLeadsToEveryPage() throws IOException {
        for (Path page : MANUAL.pages()) {
            String text = Files.readString(page).replaceAll("(?s)```.*?```|`[^`\n]*`", "");
            for (String link : Pattern.compile("]\\((?!http)([^)]*)\\)")
                    .matcher(text)
                    .results()
                    .map(found -> found.group(1))
                    .toList()) {
                String[] parts = link.split("#");
                Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                assertThat(target).as("%s in %s", link, page).exists();
                if (parts.length > 1) {
                    assertThat(anchors(target)).as("%s in %s", link, page).contains(parts[1]);
                }
            }
            if (page.getParent().endsWith("docs")) {
                assertThat(Shell.CHECKOUT.resolve("README.md")).content().contains("(docs/" + page.getFileName());
            }
        }
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.matches("#+ .*"))
                .map(line -> line.replaceFirst("#+ ", "")
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    @Test
    void everyCommandLineHasFlagsThatExist() {
        List<String> lines = MANUAL.examples("sh").stream()
                .flatMap(example -> Pattern.compile("(?<![\\w/-])wooly-provision ((?:'[^'\n]*'|[^'#|<>;\n])*)")
                        .matcher(example.text()
                                .replace("$(hostname -s)", "gpu01")
                                .replaceAll("' 2>&1", ""))
                        .results())
                .map(found -> found.group(1))
                .toList();

        assertThat(lines).hasSizeGreaterThan(40).allSatisfy(line -> {
            List<String> words = ShellWords.split(line);
            Commands.parser(new RootOptions(), words).parseArgs(words.toArray(String[]::new));
        });
    }

    static Stream<Example> files() {
        return Stream.of("yaml", "toml", "ini")
                .flatMap(language -> MANUAL.examples(language).stream())
                // NewUserIT uses the README's. The others are for an editor and for Prometheus.
                .filter(example -> !example.page().equals("README.md"))
                .filter(example -> !example.text().matches("(?s)(# yaml-language-server|groups:).*"));
    }

    @ParameterizedTest
    @MethodSource("files")
    void everyFileIsValidInASite(Example example) throws IOException {
        SiteFolder site = site();
        String text = example.text();
        if (example.language().equals("toml")) {
            site.write("wooly-provision.toml", text.replace("~/", ""));
        } else if (example.language().equals("ini") || text.matches("(?s)(all|slurm_controller):.*")) {
            site.write("inventory/more." + example.language(), text);
        } else if (!text.startsWith("- ")) {
            site.write("inventory/group_vars/all/more.yml", text);
        } else if (text.matches("(?s)- (import_playbook|hosts):.*")) {
            site.write("site.yml", text);
        } else {
            site.write(
                    "site.yml",
                    "- hosts: gpu01\n  handlers: [{name: Reload the driver, ping: }, {name: Run the sanity job, ping: }]\n  tasks:\n"
                            + text.indent(4));
        }

        Ran ran = site.run("validate", "site.yml");

        assertThat(ran.exit()).as(ran.all()).isZero();
    }

    @Test
    void theSlurmModulesExamplesMakeTheirEdits() throws IOException {
        String tasks = MANUAL.examples("yaml").stream()
                .map(Example::text)
                .filter(text -> text.startsWith("- slurm_"))
                .reduce("", String::concat)
                .replace("/etc/slurm", "HERE");
        SiteFolder site = new SiteFolder(folder)
                .withHosts()
                .write("slurm.conf", SLURM_CONF)
                .tasks(tasks);

        assertThat(site.run("apply", "site.yml", "-l", "gpu01").lastLine()).contains("4 changes made");
        assertThat(site.run("drift", "site.yml", "-l", "gpu01").exit()).isZero();
        assertThat(MANUAL.examples("diff").get(0).text().lines().filter(line -> line.startsWith("+")))
                .isNotEmpty()
                .allSatisfy(line ->
                        assertThat(folder.resolve("slurm.conf")).content().contains(line.substring(1)));
    }

    /** Has what the examples take for granted. */
    private SiteFolder site() throws IOException {
        SiteFolder site = new SiteFolder(folder)
                .write("site.yml", "- import_playbook: wooly.provision.site")
                .write(
                        "inventory/hosts",
                        "[slurm_controller]\nctl\n[wooly_nodes]\ngpu01\n[gpu_nodes]\ngpu99\n[web]\nctl\n[slurm_login]\nlogin01")
                .write("inventory/group_vars/all/base.yml", """
                        wooly_license_file: license.json
                        wooly_client_release: tag
                        wooly_client_files: [libpreload_dlopen.so]
                        vault_registry_password: secret
                        marker: {stat: {exists: true}}
                        folder: {path: /opt/wooly}
                        """);
        for (String file : List.of(
                "license.json",
                "motd.j2",
                "nvidia.conf",
                "munge.key",
                "default.yml",
                ".vault_pass",
                ".ssh/id_ed25519")) {
            site.write(file, "[]\n");
        }
        String pem = "-----BEGIN %s-----\nAAAA\n-----END %<s-----\n";
        return site.write("server.pem", pem.formatted("CERTIFICATE")).write("server.key", pem.formatted("PRIVATE KEY"));
    }
}
