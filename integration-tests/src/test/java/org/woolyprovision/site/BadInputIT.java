package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.SlurmRelease;

@NeedsLab
class BadInputIT {
    private static Site site;
    private static Map<String, String> untouched;

    @BeforeAll
    static void boot() {
        site = Site.up(SlurmRelease.V24_11);
        untouched = site.files();
    }

    @AfterEach
    void noHostWasChanged() {
        assertThat(site.files()).isEqualTo(untouched);
    }

    @AfterAll
    static void tearDown() {
        if (site != null) {
            site.close();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"wooly_license_file": null}        | 4 | wooly_license_file is not set
            wooly_license_file=lost.json        | 4 | lost.json
            wooly_client_release=v1             | 4 | set exactly one of
            wooly_client_source=inventory       | 4 | lacks libpreload_dlopen.so
            wooly_server_archive=site.yml       | 4 | docker save
            wooly_port=70000                    | 4 | between 1 and 65535
            wooly_pool_mib=80G                  | 4 | wooly_pool_mib cannot be
            {"wooly_port": "{{ site_port }}"}   | 4 | site_port
            ansible_user=nosudo                 | 1 | sudo
            ansible_user=stranger               | 3 | stranger
            ansible_port=2222                   | 3 | refused
            """)
    void aWrongSettingIsNamedAndChangesNothing(String setting, int exitCode, String words) {
        assertThat(site.apply("-e", setting).expectExit(exitCode).output()).contains(words);
    }

    @Test
    void aSettingForTheWholeClusterMayNotDifferByHost() throws IOException {
        site.add("inventory/host_vars/gpu01.yml", "wooly_prolog_path: /opt/prolog.sh");
        try {
            assertThat(site.apply().expectExit(4).output()).contains("wooly_prolog_path differs between hosts");
        } finally {
            Files.delete(site.lab().site().resolve("inventory/host_vars/gpu01.yml"));
        }
    }

    @Test
    void aNodeThatWouldLackThePrologStopsTheRun() {
        assertThat(site.apply("-l", "gpu01").expectExit(1).stdout()).contains("cpu01,gpu02", "wooly_prolog_allow_gaps");
        site.add("partial/hosts", "[slurm_controller]\nctl\n[wooly_nodes]\ngpu[01:02]");
        assertThat(site.apply("-i", "partial", "-e", "@inventory/group_vars/all.yml")
                        .expectExit(1)
                        .stdout())
                .contains("cpu01: up, but outside the inventory");
    }

    @Test
    void anUndefinedVariableInALaterPlayStopsTheRunBeforeTheFirst() {
        site.add("late.yml", """
                - import_playbook: wooly.provision.site
                - hosts: all
                  gather_facts: false
                  tasks:
                    - debug: {msg: "{{ wooly_prot }}"}""");
        assertThat(site.lab().provision("apply", "late.yml").expectExit(4).output())
                .contains("wooly_prot", "late.yml:5:");
    }
}
