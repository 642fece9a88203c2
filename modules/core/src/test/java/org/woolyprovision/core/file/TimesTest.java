package org.woolyprovision.core.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.LocalDateTime;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimesTest {
    @ParameterizedTest
    @CsvSource({
        "202001020304.5, %Y%m%d%H%M.%S, 2020-01-02T03:04:05",
        "Thu Jul  4 23:30:00 2019, %c, 2019-07-04T23:30",
        "12:15 am 69, %I:%M %p %y, 1969-01-01T00:15",
        "2020-060 +02:00, %Y-%j %z, 2020-02-29T00:00",
        "march 100%, %B 100%%, 1900-03-01T00:00"
    })
    void aTimeIsReadAsPythonReadsIt(String text, String format, LocalDateTime expected) {
        assertThat(Times.parse(text, format)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"2021-02-30, %Y-%m-%d, does not exist", "1, %s, cannot be read with %s", "2021 x, %Y, does not fit"})
    void whatIsNoTimeIsRefused(String text, String format, String words) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Times.parse(text, format))
                .withMessageContaining(words);
    }
}
