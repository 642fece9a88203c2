package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.cli.SiteFolder.Ran;

/** Each limit of docs/limits.md, in a Java with a heap of 256 MiB. */
@Tag("slow")
class LimitsTest {
    private static final String HELPERS = """
            task() { printf '%s\\n' '- hosts: localhost' '  gather_facts: false' '  tasks:' "    - $1" >site.yml; }
            say() { task "debug: {msg: $1}"; }
            render() { task "template: {src: $1, dest: '$PWD/out'}"; }
            repeat() { yes "$2" | head -n "$1" | tr -d '\\n'; }
            echo plan site.yml >line
            """;

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> pastALimitTheRefusalIsClear() throws Exception {
        List<String> cases =
                Files.readAllLines(Path.of("src/test/resources/org/woolyprovision/cli/limits.txt")).stream()
                        .filter(line -> !line.startsWith("#"))
                        .toList();
        List<String> folders = new ArrayList<>();
        for (String line : cases) {
            Path site = Files.createDirectory(folder.resolve("case" + folders.size()));
            assertThat(Shell.run(site, "sh", "-ec", HELPERS + line.split(" \\| ", 2)[1])
                            .err())
                    .isEmpty();
            folders.add(site.toString());
        }

        Ran all = Shell.run(folder, Shell.java("256m", LimitsTest.class, folders));

        assertThat(all.exit()).as(all.all()).isZero();
        return IntStream.range(0, cases.size())
                .mapToObj(index -> DynamicTest.dynamicTest(
                        cases.get(index),
                        () -> assertThat(Files.readString(Path.of(folders.get(index), "said")))
                                .as(cases.get(index))
                                .matches("(?s)exit [124]\n.{1,5000}")
                                .contains(cases.get(index).split(" \\| ")[0])));
    }

    /** Runs the program in each of these folders. */
    public static void main(String[] folders) throws IOException {
        for (String name : folders) {
            Path site = Path.of(name);
            String said;
            try {
                Ran ran = new SiteFolder(site)
                        .run(Files.readString(site.resolve("line")).strip().split(" "));
                said = "exit " + ran.exit() + "\n" + ran.all();
            } catch (AssertionError e) {
                said = e.getMessage();
            }
            Files.writeString(site.resolve("said"), said);
        }
    }

    @Test
    void filesLargerThanTheHeapStreamBothWays() throws Exception {
        Shell.run(folder, "sh", "-c", "truncate -s 100M big && echo end >>big && tar -cf big.tar big");
        new SiteFolder(folder).withHosts().tasks("""
                - copy: {src: big, dest: "{{ home }}/copied"}
                - unarchive: {src: big.tar, dest: "{{ home }}"}
                - fetch: {src: "{{ home }}/copied", dest: HERE/fetched, flat: true}
                """);

        Ran ran = Shell.run(folder, Shell.java("96m", Main.class, List.of("apply", "site.yml", "-D", "-l", "gpu01")));

        assertThat(ran.exit()).as(ran.all()).isZero();
        for (String copy : List.of("gpu01/copied", "gpu01/big", "fetched")) {
            assertThat(Files.mismatch(folder.resolve("big"), folder.resolve(copy)))
                    .isEqualTo(-1);
        }
    }

    @Test
    void aHostWhoseAnswerFillsTheHeapFailsAlone() throws Exception {
        new SiteFolder(folder).withHosts().write("gpu02/file", "").tasks("""
                - setup: {fact_path: "{{ home }}", gather_subset: "!all,!min,local"}
                - debug: {msg: "{{ 'y\\n' * 3000000 }}"}
                - lineinfile: {path: "{{ home }}/file", line: end}
                """);
        Shell.run(folder, "sh", "-c", "cd gpu01; yes | head -c 30M >file; head -c 2M file >large.fact");

        Ran ran = Shell.run(
                folder, Shell.java("256m", Main.class, List.of("apply", "site.yml", "-l", "gpu01,gpu02", "-f", "1")));

        assertThat(ran.all())
                .contains(
                        "longer than 1000000 characters",
                        "after the first 100000 are left out",
                        "too little memory",
                        "RECAP");
        assertThat(ran.exit()).isEqualTo(1);
        assertThat(folder.resolve("gpu02/file")).hasContent("end");
    }
}
