package org.woolyprovision.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.woolyprovision.cli.SiteFolder.Ran;

@Tag("slow")
class ConfirmTest extends PlannedSite {

    @ParameterizedTest
    @ValueSource(strings = {"", "\n", "no\n", "y\n", "yes please\n"})
    void anythingButYesChangesNothing(String answer) throws IOException {
        Ran ran = expect(3, site.tasks(MOTD).typing(answer).run("apply", "site.yml", "--confirm"));

        assertThat(ran.out()).contains("+hello");
        assertThat(ran.err()).contains("Apply this plan?", "Not applied");
        assertThat(folder.resolve("gpu01")).isEmptyDirectory();
    }

    @Test
    void yesAfterThePasswordAppliesAndThenThereIsNothingToAsk() throws IOException {
        site.tasks(MOTD).typing("password\r\nyes\r\n");
        Ran ran = expect(0, site.run("apply", "site.yml", "--confirm", "-K", "--format", "json"));

        assertThat(ran.err()).contains("+hello");
        assertThat(ran.json("run.dry_run")).isEqualTo(false);
        assertThat(read("gpu02/motd")).isEqualTo("hello\n");
        assertThat(expect(0, site.typing("").run("apply", "site.yml", "--confirm"))
                        .all())
                .contains("nothing to apply")
                .doesNotContain("Apply this plan?");
    }

    @Test
    void aFailedPlanIsNotOffered() throws IOException {
        site.tasks(MOTD + "- fail: {msg: no}").typing("yes\n");

        assertThat(expect(1, site.run("apply", "site.yml", "--confirm")).err()).doesNotContain("Apply this plan?");
        assertThat(folder.resolve("gpu01")).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gpu02/motd", "inventory/host_vars/gpu01.yml"})
    void anEditWhileThePlanIsBeingReadMakesItStale(String file) throws IOException {
        site.tasks(MOTD).typing("yes\n");
        ByteArrayOutputStream shown = new ByteArrayOutputStream();
        OutputStream reader = new OutputStream() {
            @Override
            public void write(int next) throws IOException {
                shown.write(next);
                if (shown.toString(UTF_8).endsWith("RECAP")) {
                    site.write(file, "a: b\n");
                }
            }
        };

        Ran ran = expect(4, site.run(reader, shown::toByteArray, "apply", "site.yml", "--confirm"));

        assertThat(ran.err()).contains("the plan is stale", file);
        assertThat(folder.resolve("gpu01")).isEmptyDirectory();
    }
}
