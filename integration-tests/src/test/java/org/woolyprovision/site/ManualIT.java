package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.engine.testing.Manual;
import org.woolyprovision.engine.testing.Manual.Example;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.Layout;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;

/**
 * Runs the manual's blocks of commands as they are written, on the controller of a finished cluster, with the program from
 * the .deb. The GPUs and WoolyAI's binaries are stand-ins.
 */
@NeedsLab
class ManualIT {
    /** The pages whose commands need more than this cluster, and the tests that have it. */
    private static final List<String> ELSEWHERE = List.of(
            "cloud.md", // CloudIT
            "extending.md", // InstallIT
            "lab.md", // LabIT
            "many-nodes.md"); // ManyNodesIT

    /** What the examples take for granted. The small playbook keeps the runs short. */
    private static final String PREPARE = """
            set -e
            dpkg -i /var/tmp/program.deb
            cd /root/site
            mkdir -p /root/.ssh /srv/admin /var/lib/prometheus/node-exporter
            cp .lab/id_ed25519 .lab/known_hosts /root/.ssh/
            printf 'Host head\\n  HostName ctl\\nHost *\\n  User admin\\n' >/root/.ssh/config
            sed -i -E 's,/tmp/wooly-lab-site[0-9]+,/root/site,g' inventory/group_vars/all.yml
            (cd inventory/group_vars && mkdir all && mv all.yml all/plain.yml && echo 'a: b' >all/vault.yml)
            echo 'playbook = "site.yml"' >wooly-provision.toml
            groupadd admins
            echo sesame >/root/.vault_pass
            echo hunter2 >password.txt
            printf '#!/bin/sh\\n#SBATCH --mem=1G\\n' >train.sh
            cp -r /etc/slurm copy-of-etc-slurm
            echo '- {hosts: cpu01, gather_facts: false, tasks: [{copy: {content: hello, dest: /tmp/hello}}]}' >site.yml
            """;

    /** Each block has a copy of the site, and a run to look at and take back. A failed command ends it. */
    private static final String BEFORE = """
            set -e
            export HOME=/root
            cd "$(mktemp -d)" && cp -r /root/site/. .
            wooly-provision() {
                case $1 in
                    init) (cd "$(mktemp -d)" && command wooly-provision "$@") ;;
                    vault) ANSIBLE_VAULT_PASSWORD_FILE=~/.vault_pass command wooly-provision "$@" ;;
                    *) echo yes | command wooly-provision "$@" || [ "$1 $?" = 'drift 2' ] ;;
                esac
            }
            """;

    private static Site site;
    private static Map<String, String> ids;

    @BeforeAll
    static void boot() throws IOException {
        site = Site.up(SlurmRelease.V24_11, Layout.COPIED, Lab.Extra.TOOLS);
        site.apply().expectExit(0);
        site.lab()
                .bring(
                        "ctl",
                        site.lab().site().toString(),
                        "/root/site",
                        "inventory",
                        ".lab/id_ed25519",
                        ".lab/known_hosts");
        site.lab().upload(InstallIT.built(Lab.CHECKOUT, ".deb"), "ctl", "/var/tmp/program.deb");
        site.sh("ctl", PREPARE);
        String run = site.sh(
                "ctl",
                "cd /root/site && wooly-provision apply --format json | sed -n 's/^    \"id\": \"\\(.*\\)\",/\\1/p'");
        ids = Map.of("4711", site.hold("--hold"), "20260114-091502-3fa1c2", run);
    }

    @AfterAll
    static void halt() {
        site.close();
    }

    /** NewUserIT takes the README's first steps, up to doctor. */
    static Stream<Example> blocks() {
        return new Manual(Lab.CHECKOUT)
                .examples("sh").stream()
                        .filter(block -> block.text().matches("(?ms).*^(sudo )?(wooly-provision|sbatch) .*"))
                        .filter(block -> !ELSEWHERE.contains(block.page())
                                && !block.text().contains("verify --thorough"));
    }

    @ParameterizedTest
    @MethodSource("blocks")
    void everyCommandOfABlockSucceeds(Example block) {
        String script = block.text();
        for (Map.Entry<String, String> id : ids.entrySet()) {
            script = script.replace(id.getKey(), id.getValue());
        }

        Result ran = site.lab().exec("ctl", "bash", "-o", "pipefail", "-c", BEFORE + script);

        assertThat(ran.expectExit(0).output()).doesNotContain("error: ");
    }
}
