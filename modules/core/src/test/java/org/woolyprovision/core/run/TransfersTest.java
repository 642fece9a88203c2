package org.woolyprovision.core.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class TransfersTest {
    @TempDir
    Path folder;

    @Test
    void aFetchIsPlannedMadeAndTakenBackOnTheControlMachine() {
        Site site = new Site(folder).play("a", """
                tasks:
                  - {name: fetch, fetch: {src: "{{ work }}/key", dest: got/, flat: true}}
                  - {name: copy, copy: {src: got/key, dest: "{{ own }}"}}
                """);
        site.write("key", "secret");
        String state = "provision_state_dir=" + folder.resolve("state");

        assertThat(Site.steps(site.run("--check", "-e", state), "a"))
                .containsExactly("fetch CHANGED", "copy DECIDED_AT_APPLY");
        assertThat(site.path("got")).doesNotExist();
        assertThat(Site.steps(site.run("-e", state), "a")).containsExactly("fetch CHANGED", "copy CHANGED");
        assertThat(site.path("got/key")).hasContent("secret");
        site.rollback("-e", state);
        assertThat(site.path("got")).doesNotExist();
    }
}
