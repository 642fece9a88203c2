package org.woolyprovision.wooly.injection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WoolyPlugstackTest {
    private static final String LINE = "optional /lib/woolyai.so /lib/job-variables.sh";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "include /etc/*.conf\n",
                "# caf\u00e9\r\nrequired x11.so\r\n",
                "#" + LINE + "\n",
                "optional /theirs/woolyai.so debug\n"
            })
    void theLineComesOnceMovesAndGoesWithoutATrace(String text) {
        String with = WoolyPlugstack.edited(text, Optional.of(LINE));

        assertThat(with).isEqualTo(text + LINE + (text.contains("\r") ? "\r\n" : "\n"));
        assertThat(WoolyPlugstack.edited(with + "optional later.so\n", Optional.of(LINE)))
                .isEqualTo(with + "optional later.so\n");
        assertThat(WoolyPlugstack.edited(with.replace("/lib/", "/old/"), Optional.of(LINE))
                        .lines())
                .containsOnlyOnce(LINE)
                .noneMatch(line -> line.startsWith("optional /old"));
        assertThat(WoolyPlugstack.edited(with, Optional.empty())).isEqualTo(text);
    }

    @Test
    void aLastLineWithoutAnEndGetsOne() {
        assertThat(WoolyPlugstack.edited("required x11.so", Optional.of(LINE)))
                .isEqualTo("required x11.so\n" + LINE + "\n");
    }
}
