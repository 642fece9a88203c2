package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.Layout;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** The server's and the client's options. The stand-ins read their keys, and neither encrypt nor route. */
@NeedsLab
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Thorough
class OptionsIT {
    private static final String SERVER_CONFIG = "/etc/woolyai/woolyai-server-config.toml";
    private static final String KEY = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC";

    private static Site site;
    private static Set<String> plain;

    @BeforeAll
    static void boot() {
        site = Site.up(SlurmRelease.V24_11, Layout.COPIED, Lab.Extra.TOOLS);
        site.apply().expectExit(0);
        plain = site.paths();
    }

    @AfterAll
    static void tearDown() {
        site.close();
    }

    @Test
    @Order(1)
    void eachOptionReachesItsFileAndTheFirewallKeepsOthersOut() {
        site.write("cert.pem", "-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----");
        site.write("key.pem", "-----BEGIN PRIVATE KEY-----\n" + KEY + "\n-----END PRIVATE KEY-----");
        site.sh("gpu01", "nft add table inet theirs");
        site.set("""
                wooly_tls_cert_file: cert.pem
                wooly_tls_key_file: key.pem
                wooly_client_ssl: STAND_IN_ON
                wooly_priority: 0
                wooly_client_gpu_count: 2
                wooly_swap: "no"
                wooly_dedup: true
                wooly_dedup_dir: /srv
                wooly_server_extra: {GLOBAL_CACHE_MODE: "OFF"}
                wooly_client_extra: {SOME_LIMIT: 120000}
                wooly_firewall: true
                wooly_firewall_allow: [192.0.2.10, "2001:db8::/32"]
                wooly_guide_path: /srv/gpus.md""");

        assertThat(site.applyAsPlanned().output()).doesNotContain(KEY);

        assertThat(site.lab().read("gpu01", Site.CLIENT_CONFIG)).endsWith("""
                SSL = STAND_IN_ON
                GPUS = 0,1
                GPU_COUNT = 2
                PRIO = 0
                WOOLYAI_WEIGHTS_DEDUP = true
                WOOLYAI_SWAP_FROM_VRAM = 0
                SOME_LIMIT = 120000
                """);
        assertThat(site.lab().read("gpu01", SERVER_CONFIG))
                .contains("LISTEN_ADDR = ssl::10000\n", "GLOBAL_CACHE_MODE = OFF\n");
        assertThat(site.sh("gpu01", "ls /srv/woolyai-server-cache/shared_mem")).isEqualTo("weights");
        assertThat(site.lab()
                        .asUser("gpu01", "ls", "/srv/woolyai-server-cache", "/etc/woolyai/key.pem")
                        .stdout())
                .isEmpty();
        assertThat(reaches("ctl")).isTrue();
        assertThat(reaches("cpu01")).isFalse();
        assertThat(site.lab().provision("doctor").output()).doesNotContain("server-port-open", "server-can-lose-gpus");

        site.sh("gpu01", "nft insert rule inet woolyai_server input accept");
        assertThat(site.run("drift").expectExit(2).stdout()).contains("nftables table woolyai_server");
        site.lab().reboot("gpu01");
        Await.until("the server is back", () -> reaches("ctl"));
        assertThat(reaches("cpu01")).isFalse();
    }

    @Test
    @Order(2)
    void withAControllerEachJobsConfigAsksForItsOwnShareAndTheOtherOptionsAreGone() {
        site.sh("gpu01", "nft add table inet theirs");
        site.set("""
                wooly_routing_url: http://127.0.0.1:10000
                wooly_routing_nats_urls: [nats://ctl:4222, nats://ctl:4223]
                wooly_routing_node_groups: [nvidia, fast]
                wooly_routing_gpu_mode: Shared""");
        site.applyAsPlanned();

        assertThat(site.lab().read("gpu02", SERVER_CONFIG))
                .endsWith(
                        "tcp::10000\nCONTROLLER_NATS_URL = nats://ctl:4222,nats://ctl:4223\nNODE_NAME = gpu02\nNODE_ADDRESS = gpu02\n");
        for (String mib : List.of("3000", "40960")) {
            assertThat(site.srun("--gres=woolyai_vram:" + mib, Site.OPT_IN, "sh", "-c", "cat $WOOLYAI_CLIENT_CONFIG")
                            .text())
                    .contains("CONTROLLER_NODE_GROUP_IDS = nvidia,fast\nGPU_MODE = Shared\n")
                    .doesNotContain("ADDRESS", "PORT")
                    .endsWith("REQUIRED_VRAM = " + mib);
        }
        assertThat(site.paths()).isEqualTo(plain);
        assertThat(site.sh("gpu01", "nft list tables")).isEqualTo("table inet theirs");
    }

    @Test
    @Order(3)
    void podmanRunsTheServerOnTheChosenGpuOnceItHasCdiDevices() {
        site.set("");
        site.write("host_vars/gpu01.yml", "wooly_runtime: podman\nwooly_gpus: [1]");
        assertThat(site.run("plan").expectExit(1).stdout())
                .contains("Podman has no CDI device", "nvidia-ctk cdi generate");

        site.sh("gpu01", "nvidia-ctk cdi generate");
        site.applyAsPlanned();

        assertThat(site.sh("gpu01", "podman exec woolyai-server nvidia-smi -L"))
                .hasLineCount(1)
                .endsWith("000000000001)");
        assertThat(site.sh("gpu01", "docker ps -aq")).isEmpty();
        assertThat(site.lab().provision("doctor").expectExit(0).output())
                .doesNotContain("server-down", "gpu-count-features-wrong");
    }

    @Test
    @Order(4)
    void anImageComesFromARegistryWithALoginThroughAProxy() {
        String image = "ctl:5000/" + Lab.SERVER_IMAGE;
        site.lab().upload(Path.of("server-image.tar"), "ctl", "/srv/image.tar");
        site.sh("ctl", """
                set -e
                htpasswd -Bbc /srv/logins puller 'pa$$ "word'
                printf 'auth: {htpasswd: {realm: lab, path: /srv/logins}}\\n' >>/etc/docker/registry/config.yml
                printf '%s\\n' 'listen-address 192.0.2.10:3128' 'confdir /etc/privoxy' 'debug 512' >/srv/proxy.conf
                systemd-run --quiet privoxy --no-daemon /srv/proxy.conf
                systemctl start docker-registry
                docker load -i /srv/image.tar
                until docker login -u puller -p 'pa$$ "word' ctl:5000; do sleep 0.2; done
                """ + "docker tag " + Lab.SERVER_IMAGE + " " + image + "; docker push " + image);
        site.sh(
                "gpu01",
                "printf '[[registry]]\\nlocation = \"ctl:5000\"\\ninsecure = true\\n' >/etc/containers/registries.conf.d/lab.conf");
        site.sh("gpu02", "systemctl stop woolyai-server");
        String pulled = "wooly_server_archive:\nwooly_server_image: " + image + "\n";
        site.set(
                pulled
                        + "wooly_proxy: http://via:secret@ctl:3128\nwooly_registry_username: puller\nwooly_registry_password: 'pa$$ \"word'");

        assertThat(site.apply("--diff", "-v").expectExit(0).output()).doesNotContain("pa$$", "via:secret");

        assertThat(site.sh("ctl", "journalctl -o cat -t privoxy"))
                .contains("192.0.2.11", "192.0.2.12", "/v2/woolyai/server/manifests");
        for (String host : List.of("gpu01", "gpu02")) {
            assertThat(site.lab()
                            .exec(
                                    host,
                                    "grep",
                                    "-rlsE",
                                    "pa\\$\\$|cHVsbGVy",
                                    "/root",
                                    "/etc",
                                    "/run/containers",
                                    "/var/lib/wooly-provision")
                            .stdout())
                    .isEmpty();
        }
        site.set(pulled);
        assertThat(site.apply().expectExit(0).stdout()).contains("Docker keeps its earlier proxy");
        assertThat(site.paths()).noneMatch(path -> path.contains("docker.service.d"));
    }

    private static boolean reaches(String from) {
        return site.lab()
                        .exec(from, "timeout", "2", "bash", "-c", ": </dev/tcp/gpu01/10000")
                        .exitCode()
                == 0;
    }
}
