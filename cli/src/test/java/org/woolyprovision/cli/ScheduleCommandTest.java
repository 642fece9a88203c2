package org.woolyprovision.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.cli.SiteFolder.Ran;

/** Only what stops short of a service manager, which is ScheduleIT's part. */
class ScheduleCommandTest {
    @TempDir
    Path folder;

    private SiteFolder site;

    @BeforeEach
    void makeSite() throws IOException {
        site = new SiteFolder(folder).withHosts().tasks("- debug: {msg: hello}");
    }

    private Ran rehearse(String... more) {
        assumeTrue(Files.exists(Path.of("/usr/bin/systemd-analyze")), "systemd checks the calendar time");
        return site.run(Stream.concat(
                        Stream.of("schedule", "install", "--check", "--name=rehearsal", "--report-dir=kept"),
                        Stream.of(more))
                .toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            schedule                     | schedule needs an action
            schedule instal              | did you mean "install"?
            schedule show --scope users  | did you mean "user"?
            schedule show -l gpu01       | schedule show does not take --limit
            schedule remove --check      | schedule remove does not take --check
            schedule remove site.yml     | schedule remove does not take a playbook
            schedule remove --name=../up | --name cannot be
            """)
    void badUsageIsRefused(String line, String complaint) {
        Ran ran = site.run(line.split(" "));
        assertThat(ran.exit()).isEqualTo(4);
        assertThat(ran.err()).contains(complaint);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            missing.yml                            | does not exist
            site.yml --on-calendar=nightly         | systemd does not understand the time
            site.yml --on-calendar=2001-01-01      | will never come
            site.yml --fail-on=hihg                | did you mean "high"?
            site.yml --report=r.txt                | end its name in
            site.yml --notify-webhook-file=missing | cannot read the webhook's file
            site.yml --limit=gpu09                 | gpu09
            """)
    void whatWouldFailAtNightIsRefusedNow(String flags, String complaint) {
        Ran ran = rehearse(flags.split(" "));
        assertThat(ran.exit()).isEqualTo(4);
        assertThat(ran.err()).contains(complaint);
    }

    @Test
    void theFlagsOfDriftAreHandedOnAndThoseOfTheTerminalAreNot() {
        Ran ran = rehearse(
                "-bK -u ops -e a=1 -e b=2 site.yml --fail-on high --report r.prom -v --format json --on-calendar weekly"
                        .split(" "));
        Map<?, ?> units = (Map<?, ?>) ran.json("units");
        assertThat(units.get("wooly-provision-drift-rehearsal.service"))
                .asString()
                .contains("\nWorkingDirectory=" + folder + "\n")
                .contains(" drift --name=rehearsal --report-dir=" + folder + "/kept --become --user=ops"
                        + " --extra-vars=a=1 --extra-vars=b=2 --fail-on=high --report=r.prom site.yml\n");
        assertThat(units.get("wooly-provision-drift-rehearsal.timer"))
                .asString()
                .contains("\nOnCalendar=weekly\n");
        assertThat(ran.err()).contains("-K is left out", "keep secrets in -e @FILE");
        assertThat(folder).isDirectoryNotContaining("glob:**/{kept,r.prom,.wooly*}");
    }

    @Test
    void aLineBreakCannotAddASettingToAUnit() {
        assertThat(rehearse("site.yml", "--on-calendar=daily\nUnit=other.service")
                        .err())
                .contains("has a control character");
        assertThat(rehearse("site.yml", "--notify-command=true\nUser=nobody").out())
                .contains("true\\x0aUser=nobody")
                .doesNotContain("\nUser=nobody");
    }
}
