package org.woolyprovision.core.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.RunReport;
import org.woolyprovision.engine.report.Status;

class GuardedRollbackTest extends GuardFixture {
    @Test
    void aRollbackReleasesAFailedHost() throws IOException {
        site.write("a.broken", "");
        site.run();
        Files.delete(site.path("a.broken"));

        site.rollback();

        assertThat(holds()).isEmpty();
    }

    @Test
    void aFailedHostThatIsPutBackIsReleased() throws IOException {
        site.play("a,b,c", PLAY.replace(".broken", ".conf")).run("-e", "provision_rollback=host");

        assertThat(restarts()).containsExactly("a: a.WORK");
        assertThat(files(".conf", ".WORK", ".WAIT", ".FAILED")).isEmpty();
    }

    @Test
    void aRollbackAndItsOwnRollbackTakeTheSameGuard() throws IOException {
        site.run("-e", "provision_on_busy=force");
        site.write("b.job", "5");

        assertThat(hostsWith(Status.DEFERRED, site.rollback("--check"))).containsExactly("b");
        RunReport first = site.rollback();
        assertThat(hostsWith(Status.DEFERRED, first)).containsExactly("b");
        assertThat(files(".conf")).containsExactly("b.conf");

        site.write("a.job", "5");
        assertThat(hostsWith(Status.DEFERRED, site.rollback("--run", first.id())))
                .containsExactly("a");
        assertThat(files(".conf")).containsExactly("b.conf", "c.conf");

        Files.delete(site.path("a.job"));
        site.rollback("-e", "provision_on_busy=hold provision_hold_wait=0");
        assertThat(holds()).containsExactly("b.WAIT");
        Files.delete(site.path("b.job"));
        assertThat(hostsWith(Status.DEFERRED, site.rollback())).isEmpty();
        assertThat(files(".conf", ".WORK", ".WAIT", ".FAILED")).isEmpty();
    }

    @Test
    void aRunThatReloadedForAllHostsGoesBackOnlyWhenAllAreFree() throws IOException {
        site.playbook("- hosts: a,b,c\n  gather_facts: false\n" + PLAY.indent(2) + """
                - hosts: a,b,c
                  gather_facts: false
                  tasks:
                    - copy: {dest: "{{ work }}/{{ inventory_hostname }}.shared", content: x}
                      notify: reload
                  handlers:
                    - name: reload
                      command: "true"
                      run_once: true
                      delegate_to: a
                """)
                .run();
        site.write("b.job", "5");

        RunReport tooFew = site.rollback("-e", "provision_on_busy=hold provision_hold_wait=0");
        assertThat(tooFew.results().map(HostResult::message))
                .hasSize(3)
                .allMatch(message -> message.contains("provision_hold_nodes=3"));
        assertThat(holds()).isEmpty();

        site.rollback("-e", "provision_on_busy=hold provision_hold_wait=0 provision_hold_nodes=3");
        assertThat(holds()).containsExactly("a.WAIT", "b.WAIT", "c.WAIT");
        assertThat(files(".conf", ".shared")).hasSize(6);

        Files.delete(site.path("b.job"));
        site.rollback();
        assertThat(files(".conf", ".shared", ".WORK", ".WAIT")).isEmpty();
    }
}
