package org.woolyprovision.engine.expression;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class KeysTest {
    @Test
    void anIntegerKeySurvivesCopiesAndEqualTextStaysText() {
        Map<String, String> map = Map.of(Keys.of(1), "a", Long.toString(2), "b");
        Keys.of(2);

        assertThat(Keys.in(new TreeMap<>(Map.copyOf(map)))).containsExactly(1L, "2");
    }

    @Test
    void aKeyThatEscapedAsTextDoesNotBecomeAnIntegerAgain() {
        assertThat(Keys.value(Types.key(Keys.of(1)))).isEqualTo("1");
    }
}
