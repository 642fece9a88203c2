package org.woolyprovision.engine.rollback;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.plan.Content;

class MergeTest {
    /** A letter is a line, and a dot after it takes its ending away. */
    @ParameterizedTest
    @CsvSource(textBlock = """
        abc,  aXc,  aXcY,  abcY
        abc,  aXc,  YXc,   Ybc
        abc,  abcX, abcXY, abcY
        abc,  abcX, abcYX, abcY
        abc,  ac,   Yac,   Yabc
        abc,  aXc,  abc,   abc
        abcd, XbcY, XbcZd, clash
        abc,  aXc,  aYc,   clash
        abc,  aXc,  ac,    clash
        abc,  ac,   aYc,   clash
        a,    aXY,  aXZY,  clash
        ab.,  abX,  abXY,  abY
        """)
    void onlyTheRunsOwnLinesAreTakenBack(String before, String after, String now, String wanted) {
        assertThat(Merge.without(lines(before), lines(after), lines(now)).map(Content::text))
                .isEqualTo(Optional.of(wanted)
                        .filter(text -> !text.equals("clash"))
                        .map(text -> lines(text).text()));
    }

    @Test
    void otherEncodingsAndLineEndingsStay() {
        assertThat(Merge.without(latin("é\r\nb"), latin("é\r\nb\r\nX\r\n"), latin("é\r\nb\r\nX\r\nü\r\n")))
                .contains(latin("é\r\nb\r\nü\r\n"));
    }

    @Test
    void binaryFilesAreNotMerged() {
        assertThat(Merge.without(lines("ab\0"), lines("Xb\0"), lines("Xb\0Y"))).isEmpty();
    }

    private static Content lines(String letters) {
        return Content.of(letters.replaceAll("(.)", "$1\n").replace("\n.\n", ""));
    }

    private static Content latin(String text) {
        return Content.of(text.getBytes(ISO_8859_1));
    }
}
