package org.woolyprovision.slurm.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.woolyprovision.slurm.host.FileSystems;
import org.woolyprovision.slurm.layout.Sharing.Sight;

class SharingTest {
    private static final List<String> HOSTS = List.of("ctl", "n1", "n2");

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "sharing.txt", delimiter = '|')
    void eachFileHasOneWriter(String title, String files, String groups) {
        List<String> each = List.of(files.split(", "));
        List<Sight> sights = IntStream.range(0, each.size())
                .mapToObj(i -> new Sight(HOSTS.get(i), file(List.of(each.get(i).split(" ")))))
                .toList();

        assertThat(Sharing.find(sights).stream().map(SharingTest::hosts))
                .as(title)
                .containsExactlyInAnyOrder(groups.split(", "));
    }

    @Test
    void anEditIsToldAsTheLinesThatGoAndCome() {
        assertThat(EditedLines.between("A=1\r\nB=1\nB=1\nC=1", "B=1\nA=1\n\nC=2\n"))
                .isEqualTo("- B=1\n- C=1\n+ C=2");
    }

    private static SeenFile file(List<String> words) {
        String type = words.get(0);
        String volume = FileSystems.isLocal(type) ? words.get(1) : "";
        List<String> changed = List.of(words.get(3), words.get(3));
        return new SeenFile("/slurm.conf", "same", "", false, words.size() == 4, type, volume, words.get(2), changed);
    }

    private static String hosts(Sharing group) {
        return Stream.concat(Stream.of(group.writer("ctl")), group.sights().stream())
                .map(Sight::host)
                .distinct()
                .collect(Collectors.joining(" "));
    }
}
