package org.woolyprovision.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.Layout;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;

/**
 * Every planted secret holds the mark. strace records the arguments of each process that starts, on this machine and on a
 * GPU node, since a look at the process list would miss the short ones. The GPUs and WoolyAI's binaries are stand-ins.
 */
@NeedsLab
class SecretsIT {
    private static final String MARK = "XyZZy";
    private static final String STRACE = "strace -f -qq -s 1000000 -e trace=execve,execveat -e signal=none";
    private static final String IMAGE = "ctl:5000/" + Lab.SERVER_IMAGE;

    private static final String REGISTRY = """
            set -e
            htpasswd -Bbc /srv/logins puller 'registry $(x) "XyZZy'
            printf 'auth: {htpasswd: {realm: lab, path: /srv/logins}}\\n' >>/etc/docker/registry/config.yml
            systemctl start docker-registry
            docker load -i /srv/image.tar
            until docker login -u puller -p 'registry $(x) "XyZZy' ctl:5000; do sleep 0.2; done
            docker tag "${1#*/}" "$1" && docker push "$1"
            """;

    private static final String PLAYBOOK = """
            - import_playbook: wooly.provision.site
            - hosts: gpu01
              become: true
              gather_facts: false
              tasks:
                - copy: {content: "token={{ token }}\\n", dest: /etc/app.conf}
                - {copy: {content: "{{ hidden }}", dest: /etc/hidden.conf}, no_log: true}
                - user: {name: robot, password: "{{ password_hash }}"}
                - {shell: 'echo "$A {{ token }}" >&2; exit 1', environment: {A: "{{ token }}"}, ignore_errors: true}
                - get_url: {url: "http://puller:url-XyZZy@ctl:5000/v2/?key=XyZZy", dest: /root/got}
                  ignore_errors: true
                - debug: {msg: "{{ token | b64encode }} {{ token }}"}
            """;

    /** {@code $1} starts the program. */
    private static final String USE = """
            login='--vault-password-file vault-password --become-password-file sudo-password'
            $1 vault encrypt inventory/group_vars/all/vault.yml --vault-password-file vault-password -vvv
            login="$login -e @hidden.yml -vvv"
            $1 drift site.yml $login --format json --report-dir kept --report kept.prom --notify-command 'cat >kept.told'
            $1 plan site.yml $login -o kept.plan --plan-key plan.key
            $1 apply --plan kept.plan --plan-key plan.key --become-password-file sudo-password -D -vvv || exit
            $1 status $login
            $1 doctor $login
            $1 history $login "$($1 history $login | grep -Eom1 '[0-9]{8}-[0-9]{6}-[0-9a-f]+')" || exit
            $1 rollback --check -D $login
            cat kept.* kept/*
            """;

    @Test
    void noOutputReportPlanOrProcessShowsASecret() {
        try (Site site = Site.up(SlurmRelease.V24_11, Layout.COPIED, Lab.Extra.TOOLS)) {
            plant(site);
            site.sh(
                    "gpu01",
                    "systemd-run --unit=watcher " + STRACE
                            + " -o /run/started -p $(systemctl show --value -p MainPID ssh)");
            Await.until(
                    "strace watches sshd",
                    () -> site.lab()
                                    .exec(
                                            "gpu01",
                                            "sh",
                                            "-c",
                                            "grep -q 'TracerPid:.[1-9]' /proc/$(systemctl show --value -p MainPID ssh)/status")
                                    .exitCode()
                            == 0);
            String program =
                    System.getProperty("java.home") + "/bin/java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -jar "
                            + Lab.CHECKOUT + "/cli/target/wooly-provision.jar";

            Result used = site.lab()
                    .run("sh", "-c", STRACE + " --seccomp-bpf -o started sh -c \"$0\" sh \"$1\"", USE, program);

            site.sh("gpu01", "systemctl stop watcher");
            String here = site.lab().run("cat", "started").text();
            String there = site.lab().read("gpu01", "/run/started");
            assertThat(used.expectExit(0).output())
                    .contains("+token=********", "gpu[01-02]: verified", "wooly-provision plan", "<html", "401");
            assertThat(here).contains("\"rollback\"", "cat >kept.told");
            assertThat(there).contains("\"sudo\"", "\"login\"", "/sbatch", "robot");
            assertThat(site.sh("gpu01", "cat /etc/app.conf /etc/hidden.conf; grep robot /etc/shadow")
                            .split(MARK, -1))
                    .hasSize(4);
            assertThat((used.output() + here + there).lines())
                    .filteredOn(line -> line.contains(MARK) || line.contains(Lab.LICENCE_SECRET))
                    .isEmpty();
        }
    }

    private static void plant(Site site) {
        site.lab().upload(Path.of("server-image.tar"), "ctl", "/srv/image.tar");
        site.lab().exec("ctl", "sh", "-c", REGISTRY, "sh", IMAGE).expectExit(0);
        for (String host : Lab.HOSTS) {
            site.sh(host, "echo 'admin:sudo-XyZZy' | chpasswd && sed -i s/NOPASSWD:// /etc/sudoers.d/admin");
        }
        site.write("site.yml", PLAYBOOK);
        site.write("vault-password", "vault-XyZZy");
        site.write("sudo-password", "sudo-XyZZy");
        site.write(
                "hidden.yml",
                "hidden: no-log-XyZZy\npassword_hash: $6$XyZZy$x\nwooly_server_archive:\nwooly_server_image: " + IMAGE
                        + "\nwooly_registry_username: puller\nwooly_registry_password: 'registry $(x) \"XyZZy'");
        site.lab()
                .run("sh", "-c", "cd inventory/group_vars && mkdir all && mv all.yml all/plain.yml")
                .expectExit(0);
        site.write("inventory/group_vars/all/vault.yml", "token: token-XyZZy");
    }
}
