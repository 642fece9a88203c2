package org.woolyprovision.core.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.Status;

/** Three hosts and a guarded block. The guard keeps its jobs and holds in files. */
@Tag("slow")
abstract class GuardFixture {
    static final String PLAY = """
            tasks:
              - vars:
                  provision_guard:
                    board_guard: {board: "{{ work }}", host: "{{ inventory_hostname }}"}
                    keep: "{{ keep | default(false) }}"
                block:
                  - name: write
                    copy: {dest: "{{ work }}/{{ inventory_hostname }}.conf", content: "{{ text | default('new') }}"}
                    notify: restart
                always:
                  - name: tidy
                    debug: {msg: tidied}
              - name: after
                command: "cp {{ work }}/{{ inventory_hostname }}.WORK {{ work }}/{{ inventory_hostname }}.kept"
                when: keep | default(false) and not provision_deferred
            handlers:
              - name: restart
                shell: "cd {{ work }} && test ! -e {{ inventory_hostname }}.broken && echo {{ inventory_hostname }}: $(ls *.WORK) >>log"
            """;

    static final String NOTHING_TO_DO = """
            tasks:
              - vars: {provision_guard: {board_guard: {board: "{{ work }}", host: "{{ inventory_hostname }}"}}}
                when: meant | default(true) | bool
                block: [{ping: {}}]
            """;

    @TempDir
    Path folder;

    Site site;

    @BeforeEach
    void writePlaybook() {
        site = new Site(folder).play("a,b,c", PLAY);
    }

    List<String> files(String... endings) {
        return Stream.of(folder.toFile().list())
                .filter(name -> Stream.of(endings).anyMatch(name::endsWith))
                .sorted()
                .toList();
    }

    List<String> holds() {
        return files(".WORK", ".WAIT", ".FAILED");
    }

    List<String> restarts() throws IOException {
        return Files.exists(site.path("log")) ? Files.readAllLines(site.path("log")) : List.of();
    }

    static List<String> hostsWith(Status status, RunReport report) {
        return report.results()
                .filter(result -> result.status() == status)
                .map(HostResult::host)
                .distinct()
                .sorted()
                .toList();
    }
}
