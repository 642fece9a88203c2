package org.woolyprovision.wooly.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.Note;

class WoolyRunningTest {
    private static final HostPath FILE = new HostPath("/config");

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            healthy                   | active     | running      | 0 | 900 | true  | ours  | false |
            stopped                   | inactive   | dead         | 5 | 0   | false | ours  | true  |
            still starting            | active     | running      | 0 | 20  | false | ours  | false |
            back after one crash      | active     | running      | 1 | 20  | true  | ours  | false |
            between two tries         | activating | auto-restart | 0 | 0   | false | ours  | false | restart s.service
            on its next try           | active     | running      | 1 | 1   | false | ours  | false | restart s.service
            up after its third crash  | active     | running      | 3 | 20  | true  | ours  | false | restart s.service
            hung                      | active     | running      | 0 | 900 | false | ours  | false | the server's port
            on another image          | active     | running      | 0 | 900 | true  | other | false | the server's image
            on an old config and port | active     | running      | 0 | 900 | false | ours  | true  | the server's loaded files
            """, quoteCharacter = '`')
    void onlyWhatARestartMendsIsAFault(
            String name,
            String state,
            String subState,
            String automaticStarts,
            int seconds,
            boolean listening,
            String image,
            boolean unread,
            String subjects) {
        ServerState server = new ServerState(new ScriptFields(Map.of(
                "ActiveState", state,
                "SubState", subState,
                "automatic_starts", automaticStarts,
                "ActiveEnterTimestampMonotonic", "5000000",
                "uptime", Integer.toString(5 + seconds),
                "image", image)));
        WoolyRunning.Args args = new WoolyRunning.Args("s", new Port(10_000), "ours", FILE, FILE, List.of(FILE), 300);

        assertThat(WoolyRunning.faults(args, server, unread ? List.of(FILE) : List.of(), () -> listening).stream()
                        .map(Note.Fault::subject)
                        .collect(Collectors.joining(", ")))
                .isEqualTo(Objects.toString(subjects, ""));
    }

    @Test
    void aFolderWithATrailingSlashNamesTheSameFile() {
        assertThat(new ServerState(new ScriptFields(Map.of("read /etc/woolyai//config", "sum")))
                        .checksumAtStart(new HostPath("/etc/woolyai/config")))
                .contains("sum");
    }
}
