package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;

/** Over real SSH, with a heap of 256 MiB. Each name is a login of its own, and does its mischief to that login's shell. */
@NeedsLab
class BadHostsIT {
    private static final String INVENTORY = """
            all:
              vars: {ansible_host: cpu01, mischief: ":"}
              hosts:
                good: {ansible_host: ctl}
                flood[1:4]: {mischief: "yes >/proc/$shell/fd/1 & kill -STOP $shell"}
                errors: {mischief: "yes >&2"}
                chatty: {mischief: "yes"}
                nonsense: {mischief: "printf '\\\\0\\\\377=\\\\n' >/proc/$shell/fd/1; (sleep 2; printf '\\\\0junk' >/proc/$shell/fd/1) &"}
                slow: {mischief: "sleep 1000"}
                stopped: {mischief: "kill -STOP $shell"}
                stuck: {ansible_host: gpu01, ansible_timeout: 3}
                gushing: {ansible_host: gpu02, ansible_timeout: 3}
            """;

    private static final String PLAYBOOK = """
            - hosts: all
              gather_facts: false
              tasks:
                - shell: |
                    shell=$$
                    while parent=$(awk '/^PPid/ {print $2}' /proc/$shell/status); ! grep -q sshd /proc/$parent/comm; do
                      shell=$parent
                    done
                    {{ mischief }}
                  timeout: 5
                  changed_when: false
                - copy: {content: "{{ inventory_hostname }}", dest: "~/reached-{{ inventory_hostname }}"}
            """;

    @Test
    void aHostThatHangsFloodsOrTalksNonsenseFailsAlone() {
        try (Site site = Site.up(SlurmRelease.V24_11)) {
            site.write("inventory/hosts.yml", INVENTORY);
            site.write("site.yml", PLAYBOOK);
            site.sh("gpu01", "echo 'sleep 1000' >/etc/ssh/sshrc");
            site.sh("gpu02", "echo 'exec yes' >/etc/ssh/sshrc");

            Result ran = site.lab()
                    .run(
                            "env",
                            "WOOLY_PROVISION_JAVA_OPTIONS=-Xmx256m",
                            Lab.CHECKOUT + "/packaging/target/stage/bin/wooly-provision",
                            "apply",
                            "site.yml",
                            "--format",
                            "json");

            Map<String, String> problems = problems(Site.json(ran.expectExit(1)));
            assertThat(problems)
                    .containsOnlyKeys(
                            "flood1",
                            "flood2",
                            "flood3",
                            "flood4",
                            "errors",
                            "chatty",
                            "nonsense",
                            "slow",
                            "stopped",
                            "stuck",
                            "gushing");
            assertThat(problems.get("flood4")).contains("more than 80 MiB");
            assertThat(List.of("errors", "chatty", "slow"))
                    .allSatisfy(host -> assertThat(problems.get(host)).contains("timeout of 5 s"));
            assertThat(problems.get("nonsense")).contains("printed something unasked");
            assertThat(problems.get("stopped")).contains("no answer for 65 seconds");
            assertThat(List.of("stuck", "gushing"))
                    .allSatisfy(host -> assertThat(problems.get(host)).contains("did not start /bin/sh within"));
            assertThat(site.lab().read("ctl", "/home/admin/reached-good")).isEqualTo("good");
            assertThat(ran.output().length()).isLessThan(100_000);
        }
    }

    private static Map<String, String> problems(JsonNode document) {
        Map<String, String> problems = new TreeMap<>();
        for (JsonNode task : document.required("run").required("tasks")) {
            for (JsonNode result : task.required("results")) {
                if (result.required("status").asText().matches("failed|unreachable")) {
                    result.required("hosts")
                            .forEach(host -> problems.put(
                                    host.asText(), result.required("message").asText()));
                }
            }
        }
        return problems;
    }
}
