package org.woolyprovision.engine.host.change;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.woolyprovision.engine.plan.Content;

class DiffsTest {
    private static Content bytes(String escaped) {
        return Content.of(escaped.translateEscapes().getBytes(StandardCharsets.ISO_8859_1));
    }

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "diffs.csv", delimiter = '|')
    void aDiffShowsEveryByteThatDiffers(String name, String before, String after, String shown) {
        Diffs.Diff diff = new Diffs().between(bytes(before), bytes(after));

        assertThat(diff.note().orElse(diff.hunks())).isEqualTo(shown.translateEscapes());
    }

    @Test
    void oneEditInALongFileIsOneHunk() {
        String text =
                IntStream.range(0, 10_000).mapToObj(line -> "n" + line + "\n").collect(Collectors.joining());

        assertThat(new Diffs()
                        .between(Content.of(text), Content.of(text.replace("n5000\n", "edited\n")))
                        .hunks())
                .isEqualTo("@@ -4998,7 +4998,7 @@\n n4997\n n4998\n n4999\n-n5000\n+edited\n n5001\n n5002\n n5003\n");
    }

    @Test
    void aFileWithTooManyEditsToSearchIsShownAsReplacedWhole() {
        Content before = Content.of("kept\n");
        Content after = Content.of("kept\n" + "new\n".repeat(40_000));

        assertThat(new Diffs().between(before, after).hunks()).startsWith("@@ -1,1 +1,40001 @@\n-kept\n+kept\n+new\n");
    }
}
