package org.woolyprovision.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.woolyprovision.cli.SiteFolder.Ran;
import org.woolyprovision.engine.plan.Content;

@Tag("slow")
class PlanFileTest extends PlannedSite {

    @Test
    void theFileAndItsKeyArePrivateAndTheFileHoldsNoValueAndNoDigestOfOne() throws IOException {
        site.tasks("""
                - {name: 'Set {{ word }}', copy: {dest: '{{ home }}/{{ word }}', content: '{{ word }}'}}
                - {command: 'echo {{ item }}', loop: ['{{ word }}']}
                """);
        saved("-e", "word=hunter2");

        String sealed = new Ran(0, read("p"), "").json("sealed").toString();
        assertThat(read("p") + new String(Base64.getDecoder().decode(sealed), ISO_8859_1))
                .contains("Set {{ word }}")
                .doesNotContain(
                        "hunter2",
                        Content.of("hunter2").sha256(),
                        read("keys/plan.key").strip());
        for (String file : new String[] {"p", "keys/plan.key"}) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(file))))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void aPathUnderNoLogIsNotNamedWhenItHasChanged() throws IOException {
        site.tasks("- {copy: {dest: '{{ home }}/hunter2', content: x}, no_log: true}");
        saved();
        site.write("gpu01/hunter2", "y");

        assertThat(refused()).contains("gpu01: a path that no_log hides").doesNotContain("hunter2");
    }

    @Test
    void aDamagedEditedOrNewerFileIsExplainedAndIsNeitherAppliedNorOverwritten() throws IOException {
        site.tasks(MOTD);
        saved("-l", "gpu01");
        String good = read("p");
        Map<String, String> errors = Map.of(
                good.substring(0, good.length() / 2),
                "cut short",
                good.replace("\"gpu01\"", "\"gpu02\""),
                "has been edited",
                good.replaceFirst("\"sealed\": \"", "$0AAAA"),
                "has been edited",
                good.replaceFirst("\"sealed\": \"", "$0?"),
                "not Base64",
                good.replace("\"sealed\"", "\"other\""),
                "it has no sealed",
                good.replace("\"format_version\": 1", "\"format_version\": 2"),
                "has format 2",
                read("site.yml"),
                "not a saved plan",
                "[]",
                "not a saved plan");

        for (Map.Entry<String, String> error : errors.entrySet()) {
            site.write("p", error.getKey());
            assertThat(refused()).contains(error.getValue());
            assertThat(expect(4, plan()).err()).contains("will not overwrite", error.getValue());
            assertThat(read("p")).isEqualTo(error.getKey().replace("HERE", folder.toString()));
        }

        Files.writeString(folder.resolve("p"), "\uFEFF" + good.replace("\n", "\r\n"));
        expect(0, apply());
    }

    @Test
    void aColleagueNeedsACopyOfTheKey() throws IOException {
        site.tasks(MOTD).write("wrong.key", "ab".repeat(32));
        saved();
        Files.move(folder.resolve("keys/plan.key"), folder.resolve("copy.key"));

        assertThat(refused()).contains("sealed with a key that is not here", "keys/plan.key", "--plan-key");
        assertThat(refused("--plan-key", "wrong.key")).contains("sealed with a key that is not here");
        assertThat(refused("--plan-key", "site.yml")).contains("is not a plan key");
        expect(0, apply("--plan-key", "copy.key"));
    }

    @Test
    void aFailedPlanIsNotSavedAndAGoodOneReplacesAnEarlierOne() throws IOException {
        site.tasks(MOTD + "- {fail: {msg: no}, when: broken is defined}");
        expect(1, plan("-e", "broken=1"));
        assertThat(folder.resolve("p")).doesNotExist();

        saved("-l", "gpu01");
        String earlier = read("p");
        assertThat(expect(1, plan("-e", "broken=1")).err()).contains("not saved", "still holds an earlier one");
        assertThat(read("p")).isEqualTo(earlier);

        saved("-l", "gpu02");
        expect(0, apply());
        assertThat(folder.resolve("gpu01")).isEmptyDirectory();
        assertThat(folder.resolve("gpu02/motd")).exists();
    }

    @Test
    void placesThatCannotHoldAPlanAreRefusedBeforeTheRun() throws IOException {
        site.tasks(MOTD);
        for (String place : new String[] {"-", "", "gpu01", "missing/p", "keys/plan.key"}) {
            assertThat(expect(4, plan("-o", place)).out()).isEmpty();
        }
        assertThat(refused()).contains("cannot read the plan", "no such file");
    }
}
