package org.woolyprovision.cli.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitFolderTest {
    private static final Schedule SCHEDULE = new Schedule(
            "a.b", Scope.USER, "03:00", Path.of("/srv/50% \\"), Path.of("/kept"), List.of("drift", "a\n\"b\" \\"));

    @TempDir
    Path folder;

    private UnitFolder units;
    private Path timer;

    @BeforeEach
    void install() {
        units = new UnitFolder(Scope.USER, folder);
        timer = folder.resolve(SCHEDULE.timer());
        UnitText.of(SCHEDULE, new Launch(List.of("/bin/sh", "/opt/program"), Map.of()))
                .forEach((unit, text) -> units.put(unit, Optional.of(text)));
    }

    @Test
    void aScheduleIsReadBackFromEitherOfItsUnits() throws IOException {
        assertThat(units.names()).containsExactly("a.b");
        assertThat(units.find("a.b")).contains(SCHEDULE);
        assertThat(units.find("a")).isEmpty();
        Files.delete(folder.resolve(SCHEDULE.service()));
        Files.writeString(timer, "\uFEFF" + Files.readString(timer).replace("\n", "\r\n"));
        assertThat(units.find("a.b")).contains(SCHEDULE);
    }

    @Test
    void noLineEndsInABackslashThatWouldJoinItToTheNext() throws IOException {
        assertThat(Files.readAllLines(folder.resolve(SCHEDULE.service())))
                .contains("WorkingDirectory=/srv/50%% \\/")
                .noneMatch(line -> line.endsWith("\\"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            wooly-provision schedule: | my own:       | was not written by wooly-provision
            "name": "a.b"             | "name": "c"   | was not written by wooly-provision
            "format": 1               | "format": 2   | a newer wooly-provision
            "folder"                  | folder        | is damaged
            "calendar"                | "other"       | is damaged
            """)
    void aUnitThatIsNotPlainlyOursIsRefused(String text, String replacement, String complaint) throws IOException {
        Files.writeString(timer, Files.readString(timer).replace(text, replacement));
        assertThatThrownBy(() -> units.find("a.b")).hasMessageContaining(complaint);
    }

    @Test
    void aMaskedUnitIsRefused() throws IOException {
        Files.delete(timer);
        Files.createSymbolicLink(timer, Path.of("/dev/null"));
        assertThatThrownBy(() -> units.find("a.b")).hasMessageContaining("is masked");
    }
}
