package org.woolyprovision.slurm.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.woolyprovision.engine.diagnostic.InputException;

class ConfFileTest {
    @Property(tries = 300, seed = "1")
    void anyBytesAreWrittenBackAsTheyWere(@ForAll byte[] content) {
        assertThat(ConfFile.parse("f", content).bytes()).isEqualTo(content);
    }

    @Property(tries = 500, seed = "2")
    void anyTangleOfEscapesIsKeptAndIsReadOrRefusedWithALine(
            @ForAll @Chars({'a', '=', ' ', '\\', '#', '"', '\r', '\n', 'é'}) @StringLength(max = 20) String text) {
        OneFile file = OneFile.of("TmpFS" + text);
        assertThat(ConfFile.parse("f", file.content()).bytes()).isEqualTo(file.content());
        try {
            assertThat(file.tree(Grammar.SLURM_CONF).statements()).hasSize(1);
        } catch (InputException refusal) {
            assertThat(refusal.diagnostics().get(0).source()).isPresent();
        }
    }

    @Property(tries = 300, seed = "3")
    void aValueThatIsWrittenIsReadBack(
            @ForAll @Chars({'a', 'b', '=', ' ', '\\', '#', ','}) @StringLength(max = 6) String first,
            @ForAll @Chars({'a', 'b', '=', ' ', '\\', '#', ','}) @StringLength(max = 6) String second) {
        Line line = new Line(Line.of("Key", first).raw() + " Next=1 # note\n").with("Key", second);

        assertThat(line.entries()).extracting(Entry::value).containsExactly(second, "1");
        assertThat(line.raw()).endsWith(" Next=1 # note\n");
    }

    @Test
    void copiesOfAFileAreParsedOnce() {
        assertThat(ConfFile.parse("f", "WaitTime=1".getBytes(UTF_8)))
                .isSameAs(ConfFile.parse("f", "WaitTime=1".getBytes(UTF_8)));
    }

    @Test
    void aByteOrderMarkIsRefusedAsSlurmRefusesIt() {
        assertThatThrownBy(() -> OneFile.of("\uFEFF# slurm.conf\n").tree(Grammar.SLURM_CONF))
                .hasMessageContaining("byte order mark");
    }

    @Test
    void aLineWithAPasswordIsNotQuoted() {
        assertThatThrownBy(() -> OneFile.of("JobCompPass=two words\n").tree(Grammar.SLURM_CONF))
                .isInstanceOfSatisfying(
                        InputException.class,
                        refusal -> assertThat(refusal.diagnostics()
                                        .get(0)
                                        .source()
                                        .orElseThrow()
                                        .text())
                                .isEmpty());
    }
}
