package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Saved plans of playbooks whose includes are named by templates. */
@Tag("slow")
class SavedIncludesTest extends PlannedSite {
    private void play(String tasks) throws IOException {
        site.write("site.yml", "- hosts: nodes\n  gather_facts: false\n  tasks:\n" + tasks.indent(4));
    }

    @Test
    void aPlanHoldsTheTasksThatATemplateLedTo() throws IOException {
        play("- include_tasks: '{{ group_names[0] }}.yml'");
        site.write("nodes.yml", MOTD);
        saved();
        assertThat(read("p")).contains("Write the motd");

        site.write("nodes.yml", MOTD + "- debug:\n");
        assertThat(refused()).contains("nodes.yml has changed");

        site.write("nodes.yml", MOTD);
        assertThat(expect(0, apply()).out()).contains("Write the motd");
    }

    @Test
    void anIncludeThatOnlyTheApplyCanNameIsLeftOpenAndItsLikelyFilesArePinned() throws IOException {
        play("""
                - {command: echo motd, register: asked}
                - {name: Pick, include_tasks: "do-{{ asked.stdout }}.yml"}
                """);
        site.write("do-motd.yml", MOTD);
        saved();
        assertThat(read("p")).contains("Pick", "decided_at_apply");

        site.write("do-motd.yml", MOTD + "- debug:\n");
        assertThat(refused()).contains("do-motd.yml has changed");

        site.write("do-motd.yml", MOTD);
        assertThat(expect(0, apply()).out()).contains("Write the motd");
    }
}
