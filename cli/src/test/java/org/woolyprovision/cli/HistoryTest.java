package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.cli.SiteFolder.Ran;

class HistoryTest extends RollbackFixture {
    @Test
    void aRepeatedRollbackGoesNoFurtherBackUnlessTheRunIsNamed() throws Exception {
        site.tasks("- copy: {dest: '{{ home }}/conf', content: '{{ text }}'}");
        String first = apply("-e", "text=one");
        apply("-e", "text=two");
        apply("-e", "text=two");

        expect(0, "rollback");
        assertThat(expect(0, "rollback").lastLine()).contains("run rollback " + first);
        assertThat(home.resolve("conf")).hasContent("one");
        expect(0, "rollback", first);
        assertThat(home.resolve("conf")).hasContent(CONF);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo junk >000001.json",
                ": >run.json",
                "rm 000001.json",
                "truncate -s 20 000001.json",
                "echo other >000001.old",
                "rm 000001.old",
                "sed -i 's/\"format\":1/\"format\":2/' 000001.json"
            })
    void aDamagedJournalIsNamedAndKeptAndNoOlderRunIsTakenInItsPlace(String damage) throws Exception {
        site.tasks("- copy: {dest: '{{ home }}/conf', content: '{{ text }}'}");
        apply("-e", "text=one");
        String id = apply("-e", "text=two");
        String journal = "cd ../state/gpu01/runs/" + id + "; ";
        String damaged = sh(journal + damage + "; sha256sum *");

        assertThat(expect(1, "rollback", "--force").out()).contains("runs/" + id, "left as it is");
        assertThat(home.resolve("conf")).hasContent("two");
        assertThat(sh(journal + "sha256sum *")).isEqualTo(damaged);
    }

    @Test
    void historySaysWhoChangedWhatAndShowsDiffsButNoSecret() throws Exception {
        play(EDIT + """
            - {copy: {dest: '{{ home }}/hush', content: s3cret}, no_log: true, notify: Tell}
            - {copy: {dest: '{{ home }}/key', content: s3cret}, diff: false}
            - copy: {dest: '{{ home }}/escape', content: "\\e[2J"}
            """, """
              handlers:
                - {name: Tell, command: echo s3cret, no_log: true}
            """);
        assertThat(expect(0, "history").out()).contains("No run is on record");
        String id = apply();

        Ran list = expect(0, "history", "--format=json");
        assertThat(list.json("history.runs.0.id")).isEqualTo(id);
        assertThat((String) list.json("history.runs.0.user")).contains(System.getProperty("user.name"));
        assertThat(list.json("history.runs.0.hosts")).isEqualTo(List.of("gpu01"));
        assertThat(list.json("history.runs.0.playbook"))
                .isEqualTo(folder.resolve("site.yml").toString());
        String shown = expect(0, "history", id, "-v").all();
        assertThat(shown).contains("-port 1\n    +port 2", "created " + home + "/key", "+\\x1b[2J");
        assertThat(sh("grep -rl s3cret ../state || true")).isEmpty();
        assertThat(shown + list.all() + expect(0, "rollback", "--diff", "-v").all())
                .doesNotContain("s3cret", "hush");
        assertThat(home.resolve("hush")).doesNotExist();
    }

    @Test
    void aRunThatIsNotThereIsBadInput() throws IOException {
        site.tasks(EDIT);
        assertThat(expect(4, "rollback").err()).contains("has a run to take back");
        assertThat(expect(4, "history", "20200101-000000-abcdef").err()).contains("history lists");
        assertThat(expect(4, "rollback", "../../x").err()).contains("not the id of a run");
        assertThat(folder.resolve("state")).doesNotExist();
    }

    @Test
    void oldRunsArePrunedByCountAndSizeButAFilesFirstVersionAndADamagedRunStay() throws Exception {
        site.tasks("- copy: {dest: '{{ home }}/conf', content: '{{ text * (size | default(1) | int) }}'}");
        apply("-e", "text=a");
        String damaged = apply("-e", "text=b");
        sh("echo junk >../state/gpu01/runs/" + damaged + "/run.json");
        apply("-e", "text=c");
        String fourth = apply("-e", "text=d provision_keep_runs=2");
        String fifth = apply("-e", "text=e provision_keep_runs=2");
        assertThat(sh("ls ../state/gpu01/runs").lines()).containsExactly(damaged, fourth, fifth);
        assertThat(expect(1, "history").out()).contains(fifth + "  finished", damaged + "  its journal is damaged");

        String large = apply("-e", "text=f size=1100000 provision_keep_mib=1");
        assertThat(sh("ls ../state/gpu01/runs").lines()).containsExactly(damaged, large);
        assertThat(folder.resolve("state/gpu01/originals" + home.toRealPath() + "/conf"))
                .hasContent(CONF);
        assertThat(expect(4, "apply", "site.yml", "-e", "text=g provision_keep_runs=0")
                        .err())
                .contains("whole number");
    }

    @Test
    void aRunThatOneHostHasPrunedIsNotTakenBackByHalves() throws Exception {
        site.write("inventory/hosts", "gpu01\ngpu02\n").tasks("- copy: {dest: '{{ home }}/{{ name_ }}', content: new}");
        String id = apply("-e", "name_=first");
        apply("-l", "gpu01", "-e", "name_=second provision_keep_runs=1");

        assertThat(expect(1, "rollback", id, "--force").out()).contains("gpu01: the run has been pruned");
        assertThat(folder.resolve("gpu02/first")).exists();
        expect(0, "rollback", id, "-l", "!gpu01");
        assertThat(folder.resolve("gpu02/first")).doesNotExist();
        assertThat(expect(4, "rollback", id, "-l", "gpu01").err()).contains("has been pruned");
    }
}
