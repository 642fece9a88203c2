package org.woolyprovision.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.woolyprovision.lab.Await;
import org.woolyprovision.lab.Lab;
import org.woolyprovision.lab.NeedsLab;
import org.woolyprovision.lab.Result;
import org.woolyprovision.lab.SlurmRelease;
import org.woolyprovision.lab.Thorough;

/** The program is installed on a lab host, whose systemd then runs it. */
@NeedsLab
class ScheduleIT {
    private static final String HOST = "cpu01";
    private static final String AWKWARD = "100%n ${HOME} $$ \"a\" 'b' ; é";
    private static final String PROGRAM = "/opt/" + AWKWARD;
    private static final String EVERY_SECOND = "--on-calendar=*:*:*";
    private static final String FAR_OFF = "--on-calendar=2099-01-01 03:00 UTC";
    private static final String UNITS = "/etc/systemd/system/wooly-provision-drift-";

    private static Lab lab;

    @BeforeAll
    static void bringTheProgram() {
        // On the other release's hosts, loginctl cannot enable lingering.
        lab = Lab.up(SlurmRelease.V22_05);
        lab.bringJava(HOST);
        lab.bring(
                HOST,
                Lab.CHECKOUT.toString(),
                PROGRAM,
                "wooly-provision",
                "packaging/src/launch.sh",
                "cli/target/wooly-provision.jar",
                "cli/target/lib");
        lab.bring(HOST, lab.site() + "/.lab", "/root/.ssh", "id_ed25519", "known_hosts");
        root("chmod", "-R", "a+rX", "/opt");
    }

    @AfterAll
    static void down() {
        lab.close();
    }

    private static String root(String... command) {
        return lab.exec(HOST, command).text();
    }

    private static String[] join(List<String> first, String... rest) {
        return Stream.concat(first.stream(), Stream.of(rest)).toArray(String[]::new);
    }

    private static void makeSite(String folder, String host) {
        root("mkdir", "-p", folder);
        lab.write(HOST, folder + "/site.yml", """
                - hosts: %s
                  gather_facts: false
                  tasks:
                    - copy: {dest: /tmp/greeting, content: "{{ greeting | default('hello') }}\\n"}
                """.formatted(host));
    }

    /** As root, through the launcher. */
    private static Result schedule(String folder, String... arguments) {
        List<String> start = List.of(
                "sh",
                "-c",
                "cd \"$1\" && shift && JAVA_HOME=/opt/java exec \"$@\"",
                "sh",
                folder,
                PROGRAM + "/wooly-provision",
                "schedule");
        return lab.exec(HOST, join(start, arguments));
    }

    /** As a user, from the jar. */
    private static Result scheduleAsUser(String... arguments) {
        List<String> start = List.of(
                "env",
                "LC_ALL=C.UTF-8",
                "/opt/java/bin/java",
                "-XX:TieredStopAtLevel=1",
                "-jar",
                PROGRAM + "/cli/target/wooly-provision.jar",
                "schedule");
        return lab.asUser(HOST, join(start, arguments));
    }

    private static JsonNode json(Result result) throws IOException {
        return new ObjectMapper().readTree(result.text());
    }

    private static void awaitContent(String file) {
        Await.until(
                file + " is written", () -> lab.exec(HOST, "test", "-s", file).exitCode() == 0);
    }

    @Test
    void aSystemTimerChecksAnotherHostAndTellsDriftFromABrokenCheck() throws IOException {
        String folder = "/srv/" + AWKWARD + " ";
        String service = "wooly-provision-drift-prod.service";
        makeSite(folder, "gpu01");
        List<String> install = List.of(
                "install",
                "site.yml",
                "--name=prod",
                "--inventory=gpu01,",
                "--user=admin",
                "--extra-vars={\"greeting\": \"50% \\\\ $USER\"}",
                "--keep-reports=1",
                "--notify-command=cat >>told <<'END'\n" + AWKWARD + "\\\nEND",
                "--format=json");

        schedule(folder, join(install, EVERY_SECOND)).expectExit(0);
        awaitContent(folder + "/told");
        assertThat(json(schedule(folder, join(install, FAR_OFF))).get("changed").asBoolean())
                .isTrue();
        Await.until(
                "the check has ended",
                () -> !root("systemctl", "show", "-P", "ActiveState", service).equals("activating"));

        assertThat(lab.read(HOST, folder + "/told")).isEqualTo(AWKWARD + "\\\n");
        String kept = "/var/lib/wooly-provision-reports/prod";
        assertThat(json(lab.exec(HOST, "cat", kept + "/prod-latest.json"))
                        .at("/findings/0/diff")
                        .asText())
                .contains("+50% \\ $USER");
        assertThat(root("ls", kept).lines().filter(name -> name.endsWith("Z.json")))
                .hasSize(1);
        assertThat(root("systemctl", "show", "-P", "Result", service)).isEqualTo("success");

        JsonNode again = json(schedule(folder, join(install, FAR_OFF)));
        assertThat(again.get("changed").asBoolean()).isFalse();
        assertThat(again.at("/schedules/0/next_run").asText()).isEqualTo("2099-01-01T03:00:00Z");
        assertThat(again.at("/schedules/0/last_outcome").asText()).isEqualTo("drift");

        lab.write(HOST, folder + "/site.yml", "- hosts: [");
        lab.exec(HOST, "systemctl", "start", service).expectExit(1);
        assertThat(schedule("/", "show", "--name=prod").text()).contains("the check is broken (bad input)");

        root("mv", PROGRAM + "/wooly-provision", PROGRAM + "/moved");
        lab.exec(HOST, "systemctl", "start", service).expectExit(1);
        root("mv", PROGRAM + "/moved", PROGRAM + "/wooly-provision");
        assertThat(json(schedule("/", "show", "--name=prod", "--format=json"))
                        .at("/schedules/0/last_outcome")
                        .asText())
                .isEqualTo("not_started");

        schedule("/", "remove", "--name=prod").expectExit(0);
        assertThat(root("systemctl", "list-units", "--all", "--no-legend", "*-drift-prod.*"))
                .isEmpty();
        assertThat(root("find", "/etc/systemd", "/var/lib/systemd", "-name", "*-drift-prod.*"))
                .isEmpty();
        assertThat(lab.read(HOST, kept + "/prod-latest.json")).contains("bad_input");
    }

    @Test
    @Thorough
    void sitesLiveSideBySideAndNoOtherUnitIsTouched() {
        List<String> folders = List.of("/srv/a", "/srv/b", "/srv/other/a", "/srv/theirs", "/srv/packaged");
        folders.forEach(folder -> makeSite(folder, "localhost"));
        String theirs = "[Service]\nExecStart=/bin/true\n";
        lab.write(HOST, UNITS + "theirs.service", theirs);
        lab.write(HOST, "/usr/lib/systemd/system/wooly-provision-drift-packaged.service", theirs);
        root("systemctl", "daemon-reload");

        assertThat(folders.stream()
                        .map(folder ->
                                schedule(folder, "install", "site.yml", FAR_OFF).exitCode()))
                .containsExactly(0, 0, 4, 4, 4);
        assertThat(schedule("/srv/theirs", "remove").expectExit(4).stderr()).contains("left alone");
        assertThat(schedule("/srv/other/a", "remove").expectExit(4).stderr()).contains("belongs to the site in /srv/a");
        schedule("/srv/b", "remove").expectExit(0);

        assertThat(schedule("/", "show").text())
                .contains("drift-a.timer", "none yet")
                .doesNotContain("drift-b.");
        assertThat(lab.read(HOST, UNITS + "theirs.service")).isEqualTo(theirs);
        lab.exec(HOST, "test", "-e", UNITS + "packaged.service").expectExit(1);
    }

    @Test
    @Thorough
    void aUsersTimerRunsAsThatUserAndItsResultOutlastsTheirManager() throws IOException {
        makeSite("/home/user1", "localhost");
        assertThat(scheduleAsUser("install", "site.yml").expectExit(4).stderr()).contains("enable-linger user1");

        // The lab has no pam_systemd, which would set this and start the manager at a login.
        root("mkdir", "/etc/systemd/system/user@.service.d");
        lab.write(
                HOST,
                "/etc/systemd/system/user@.service.d/runtime.conf",
                "[Service]\nEnvironment=XDG_RUNTIME_DIR=/run/user/%i\n");
        root("systemctl", "daemon-reload");
        root("systemctl", "start", "user@1002");
        Result installed = scheduleAsUser("install", "site.yml", EVERY_SECOND, "--notify-command=id -un >told");
        assertThat(installed.expectExit(0).stderr()).contains("only while they are logged in");
        awaitContent("/home/user1/told");
        assertThat(lab.read(HOST, "/home/user1/told")).isEqualTo("user1\n");

        root("loginctl", "enable-linger", "user1");
        assertThat(scheduleAsUser("install", "site.yml", FAR_OFF).expectExit(0).stderr())
                .isEmpty();
        Await.until(
                "the check has ended",
                () -> lab.exec(HOST, "pgrep", "-u", "user1", "java").exitCode() == 1);
        root("systemctl", "restart", "user@1002");
        JsonNode shown =
                json(scheduleAsUser("show", "--scope=user", "--format=json")).at("/schedules/0");
        assertThat(shown.get("enabled").asBoolean()).isTrue();
        assertThat(shown.get("last_outcome").asText()).isEqualTo("drift");
        assertThat(shown.get("report_dir").asText())
                .isEqualTo("/home/user1/.local/state/wooly-provision-reports/user1");

        scheduleAsUser("remove").expectExit(0);
        assertThat(root("find", "/home/user1", "-name", "*wooly-provision-drift-*"))
                .isEmpty();
    }
}
