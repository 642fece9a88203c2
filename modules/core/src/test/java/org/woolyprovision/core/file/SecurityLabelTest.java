package org.woolyprovision.core.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.testing.LocalHost;

/** The script against stand-ins for the programs of SELinux, which no test machine has. */
class SecurityLabelTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ext2/ext3 | ,,new_t, | u:r:new_t:s0:c1",
                "xfs | _default,,_default,s1 | system_u:r:etc_t:s1",
                "xfs | u,,old_t, | ''",
                "nfs | ,,new_t, | ''"
            })
    void onlyThePartsThatAreNamedChange(String fileSystem, String parts, String label) throws IOException {
        standIn("stat", "if [ $1 = -f ]; then echo " + fileSystem + "; else echo u:r:old_t:s0:c1; fi");
        standIn("matchpathcon", "echo system_u:object_r:etc_t:s0");
        standIn("chcon", "echo $3");
        String[] arguments = ("set," + folder + "," + parts).split(",", -1);
        Command command = Command.script(SecurityLabel.class, "label.sh", arguments)
                .withEnvironment(Map.of("PATH", folder + ":/usr/bin:/bin"));

        try (LocalHost host = new LocalHost()) {
            CommandResult result = host.run(command);
            assertThat(result.succeeded()).as(result.explanation()).isTrue();
            assertThat(result.stdout().strip()).isEqualTo(label);
        }
    }

    private void standIn(String name, String script) throws IOException {
        Path program = Files.writeString(folder.resolve(name), "#!/bin/sh\n" + script + "\n");
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
    }
}
