package org.woolyprovision.core.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.report.Status;

class RehearsalTest {
    @TempDir
    Path folder;

    @Test
    void everyFaultIsFoundBeforeAnyHostIsChanged() {
        Site site = new Site(folder).playbook("""
                - hosts: all
                  tasks:
                    - copy: {dest: "{{ own }}", content: text}
                      notify: handler
                    - set_fact: {derived: "{{ colur }}"}
                    - debug: {msg: "{{ derived }}"}
                    - file: {path: "{{ own }}", state: "{{ 'directroy' }}"}
                    - copy: {src: absent.txt, dest: "{{ own }}"}
                    - debug: {msg: "{{ {'red': 1, 'blue': 2}[colour] }}"}
                    - owe: {handler: nothing}
                  handlers:
                    - {name: handler, debug: {msg: "{{ in_handler }}"}}
                - hosts: "{{ in_pattern }}"
                - hosts: a
                  max_fail_percentage: "{{ 'many' }}"
                """);

        assertThatThrownBy(site::run)
                .isInstanceOfSatisfying(
                        InputException.class,
                        e -> assertThat(e.diagnostics())
                                .allMatch(fault -> fault.source().isPresent())
                                .hasSize(8))
                .hasMessageContainingAll(
                        "did you mean \"colour\"",
                        "directroy",
                        "absent.txt",
                        "\"green\" (for c)",
                        "\"nothing\"",
                        "in_handler",
                        "in_pattern",
                        "max_fail_percentage");
        assertThat(folder.toFile().list()).containsExactly("site.yml");
    }

    @TestFactory
    Stream<DynamicTest> aValidPlaybookRaisesNoAlarm() throws IOException {
        String all = Files.readString(Site.TRACES.resolveSibling("valid-playbooks.yml"));
        return Stream.of(all.split("---\n"))
                .map(text -> DynamicTest.dynamicTest(text.lines().findFirst().orElseThrow(), () -> {
                    Site site = new Site(Files.createTempDirectory(folder, "work")).playbook(text);

                    assertThat(site.validate()).isEmpty();
                    assertThat(site.run().results())
                            .isNotEmpty()
                            .noneMatch(result ->
                                    result.status() == Status.FAILED || result.status() == Status.DECIDED_AT_APPLY);
                }));
    }

    @Test
    void validateWarnsOfATaskThatIsSureToFail() {
        Site site = new Site(folder).play("all", """
                tasks:
                  - {name: check, assert: {that: colour == 'red', fail_msg: paint it red}}
                """);

        assertThat(site.validate()).containsExactly("\"check\" will fail on b, c: paint it red");
    }

    @Test
    void anUnknownTermInTheLimitIsAnError() {
        Site site = new Site(folder).play("all", "tasks: [debug: {}]");

        assertThatThrownBy(() -> site.run("--limit", "all:!pairs"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("did you mean \"pair\"?");
        assertThatThrownBy(() -> site.run("--limit", "pair:&rest")).hasMessageContaining("leaves no host");
    }

    @Test
    void aMisspeltTagGetsAWarning() {
        Site site = new Site(folder).play("all", "tasks: [{debug: {}, tags: [server]}]");

        assertThat(site.run("--tags", "sever").warnings())
                .containsExactly("no task has the tag \"sever\"; did you mean \"server\"?");
    }

    @Test
    void aVariableThatIsDefinedByItselfIsAnError() {
        Site site = new Site(folder).play("a", """
                vars: {one: "{{ two }}", two: "{{ one }}", table: {key: "{{ table.key }}"}}
                tasks: [debug: {msg: "{{ one }}"}, debug: {msg: "{{ table.key }}"}]
                """);

        assertThatThrownBy(site::validate)
                .hasMessageContainingAll("\"one\" is defined in terms of itself", "\"table\"");
    }
}
