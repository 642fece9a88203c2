package org.woolyprovision.core.command;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LinesTest {
    @Test
    void linesAreThoseOfPythonsSplitlines() {
        assertThat(new Lines("")).isEmpty();
        assertThat(new Lines("\n")).containsExactly("");
        assertThat(new Lines("\r\na\r\n\r\nb")).containsExactly("", "a", "", "b");
        assertThat(new Lines("a\rb\n\rc\fd\034")).containsExactly("a", "b", "", "c", "d");
    }
}
