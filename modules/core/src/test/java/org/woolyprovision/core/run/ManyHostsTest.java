package org.woolyprovision.core.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.woolyprovision.core.run.Site.steps;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.Status;

@Tag("slow")
class ManyHostsTest {
    @TempDir
    Path folder;

    @Test
    @Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void hostsThatDelegateToOneAnotherAndNotifyLoseNoEditAndDoNotDeadlock() throws IOException {
        Site site = new Site(folder).moreHosts("node[1:5]").play("all", """
                tasks:
                  - lineinfile: {path: "{{ work }}/shared", line: "{{ inventory_hostname }}", create: true}
                    delegate_to: a
                    notify: handler
                  - copy: {dest: "{{ own }}", content: text}
                    delegate_to: "{{ groups.all[groups.all.index(inventory_hostname) - 1] }}"
                    notify: other
                handlers:
                  - {name: handler, debug: {}}
                  - {name: other, debug: {}}
                """);
        RunReport report = site.run();

        assertThat(Files.readAllLines(site.path("shared"))).hasSize(8).containsAll(report.hosts());
        for (String host : report.hosts()) {
            assertThat(steps(report, host))
                    .containsExactly("lineinfile CHANGED", "copy CHANGED", "handler OK", "other OK");
            assertThat(site.owed(host)).isEmpty();
        }
    }

    @Test
    void anUnreachableHostIsReportedOnceAndStopsNoOther() throws IOException {
        RunReport report = withAHostThatIsDown().playbook("""
                - hosts: down:a
                  gather_facts: false
                  tasks:
                    - block: [{name: first, ping: {}}]
                      rescue: [{name: rescue, debug: {}}]
                      always: [{name: always, ping: {}}]
                  handlers: [{name: handler, debug: {}}]
                - hosts: down:a
                  gather_facts: false
                  tasks: [{name: second, ping: {}}]
                """).run();

        assertThat(steps(report, "down")).containsExactly("first UNREACHABLE");
        assertThat(steps(report, "a")).containsExactly("first OK", "always OK", "second OK");
        assertThat(report.stopped()).isEmpty();
    }

    @Test
    void aHostWhoseLossIsIgnoredIsNotAskedWhatItOwes() throws IOException {
        RunReport report = withAHostThatIsDown().play("down", """
                tasks:
                  - {name: first, ping: {}, ignore_unreachable: true, register: answer}
                  - {name: second, debug: {}, changed_when: answer.unreachable, notify: handler}
                handlers: [{name: handler, debug: {}}]
                """).run();

        assertThat(steps(report, "down")).containsExactly("first IGNORED", "second CHANGED", "handler OK");
    }

    @Test
    void theFailureOfATaskThatRunsOnceCountsForAllItsHosts() {
        RunReport report = new Site(folder).play("pair", """
                tasks:
                  - block: [{name: first, fail: {msg: broken}, run_once: true}]
                    rescue: [{name: rescue, assert: {that: ansible_failed_result.msg == 'broken'}}]
                  - {name: second, fail: {}, run_once: true}
                  - {name: third, debug: {}}
                """).run();

        assertThat(steps(report, "a")).containsExactly("first RESCUED", "rescue OK", "second FAILED");
        assertThat(steps(report, "b")).containsExactly("rescue OK");
        assertThat(report.stopped()).contains("\"second\" failed, and nothing goes on without it");
    }

    @Test
    void aRunThatChangesNothingWaitsForAHostAHandfulOfTimes() {
        Site site = new Site(folder);
        site.write("unit.j2", "{{ inventory_hostname }}\n");
        StringBuilder tasks = new StringBuilder("tasks:\n  - file: {path: '{{ own }}', state: directory}\n");
        for (int i = 0; i < 4; i++) {
            tasks.append("""
                      - copy: {dest: "{{ own }}/copy#", content: text, mode: "0644"}
                      - template: {src: unit.j2, dest: "{{ own }}/unit#"}
                      - lineinfile: {path: "{{ own }}/lines", regexp: "^key#=", line: "key#=1", create: true}
                      - blockinfile: {path: "{{ own }}/blocks", marker: "{mark} #", block: text, create: true}
                      - file: {src: "{{ own }}/copy#", dest: "{{ own }}/link#", state: link}
                      - command: {cmd: "touch {{ own }}/done#", creates: "{{ own }}/done#"}
                      - stat: {path: "{{ own }}/copy#", get_checksum: false, get_mime: false, get_attributes: false}
                    """.replace("#", Integer.toString(i)));
        }
        assertThat(site.play("a", tasks.toString()).run().has(Status.FAILED)).isFalse();

        RunReport ahead = site.run();
        assertThat(ahead.results()).hasSize(29).allMatch(result -> result.status() == Status.OK);
        assertThat(site.roundTrips).hasValueLessThanOrEqualTo(3);

        assertThat(site.readAhead(false).run().tasks()).isEqualTo(ahead.tasks());
        assertThat(site.roundTrips).hasValueGreaterThan(15);
    }

    private Site withAHostThatIsDown() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return new Site(folder)
                    .moreHosts(
                            "down ansible_connection=ssh ansible_ssh_args=-Fnone ansible_host=127.0.0.1 ansible_port="
                                    + socket.getLocalPort());
        }
    }
}
