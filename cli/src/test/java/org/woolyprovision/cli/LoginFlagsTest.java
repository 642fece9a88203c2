package org.woolyprovision.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.cli.terminal.Console;
import org.woolyprovision.cli.terminal.Output;
import picocli.CommandLine;

class LoginFlagsTest {
    @TempDir
    private Path folder;

    @Test
    void sshOptionsMayLookLikeOurOwnFlagsAndSurviveASavedPlanAndATimer() {
        RunFlags flags = new RunFlags();
        CommandLine.ParseResult parsed = new CommandLine(flags)
                .parseArgs("--ssh-common-args", "-i key -J a", "--ssh-extra-args=-o Port=2", "-kT5", "--become-user=x");
        Map<String, String> wanted = Map.of(
                "ansible_ssh_common_args", "-i key -J a",
                "ansible_ssh_extra_args", "-o Port=2",
                "ansible_timeout", "5",
                "ansible_become_user", "x");

        assertThat(flags.hosts().login().variables()).isEqualTo(wanted);
        assertThat(RunFlags.recall(flags.remembered(folder), List.of())
                        .hosts()
                        .login()
                        .variables())
                .isEqualTo(wanted);
        assertThat(new NightlyArguments(parsed).words("night", folder))
                .contains("--ssh-common-args= -i key -J a", "--ssh-extra-args= -o Port=2", "--timeout=5")
                .doesNotContain("--ask-pass");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -K -k                                   | one;two | one  | two
            -k -K                                   | one;;   | one  | one
            -k --become-password-file secret        | one     | one  | kept
            --conn-pass-file secret --become-pass-file - | two | kept | two
            """)
    void passwordsAreTypedOrRead(String line, String typed, String login, String sudo) throws IOException {
        Files.writeString(folder.resolve("secret"), "kept\n");
        Output unseen = new Output(OutputStream.nullOutputStream(), false);
        Console console = new Console(
                unseen,
                unseen,
                new ByteArrayInputStream(typed.replace(';', '\n').getBytes(UTF_8)),
                false,
                Optional.empty());

        assertThat(flags(line).passwords(console, folder))
                .isEqualTo(Map.of("ansible_password", login, "ansible_become_password", sudo));
    }

    @ParameterizedTest
    @CsvSource({
        "-K --become-password-file x, were both given",
        "-k --connection-password-file x, were both given",
        "-T soon, --timeout cannot be"
    })
    void badFlagsAreRefused(String line, String message) {
        assertThatThrownBy(() -> flags(line).variables()).hasMessageContaining(message);
    }

    private static LoginFlags flags(String line) {
        return CommandLine.populateCommand(new LoginFlags(), line.split(" "));
    }
}
