package org.woolyprovision.slurm.hostlist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostlistTest {
    @ParameterizedTest
    @CsvFileSource(resources = "expansions.txt", delimiter = '|')
    void expandsInSlurmsOrder(String hostlist, String names) {
        assertThat(Hostlist.expand(hostlist)).containsExactly(names.split(" "));
    }

    @ParameterizedTest
    @CsvFileSource(resources = "compressions.txt", delimiter = '|')
    void compressesAndKeepsPadding(String names, String hostlist) {
        assertThat(Hostlist.compress(List.of(names.split(" ")))).isEqualTo(hostlist);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a[1", "a1]", "a[[1]]", "a[]", "a[x]", "a[2-1]", "a[1-]"})
    void refusesWhatIsNoHostlist(String text) {
        assertThatThrownBy(() -> Hostlist.expand(text)).hasMessageContaining("is not a hostlist");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a[0-999999999999]", "a[1-60000]b[1-60000]", "a[1-60000],b[1-60000],c[1-60000],d[1-60000]"})
    void refusesMoreNamesThanTheLimit(String text) {
        assertThatThrownBy(() -> Hostlist.expand(text)).hasMessageContaining("too large");
    }

    @Property(tries = 300, seed = "1")
    void anyNamesComeBackFromTheirCompressedForm(@ForAll("names") List<String> names) {
        assertThat(Hostlist.expand(Hostlist.compress(names))).containsExactlyInAnyOrderElementsOf(Set.copyOf(names));
        assertThat(Hostlist.expand(Hostlist.compressInOrder(names))).isEqualTo(names);
        assertThat(Hostlist.hasTextAfterBracket(Hostlist.compress(names))).isFalse();
    }

    @Provide
    Arbitrary<List<String>> names() {
        return Arbitraries.strings()
                .withChars("a.00129")
                .ofMinLength(1)
                .ofMaxLength(4)
                .list()
                .ofMaxSize(40);
    }
}
