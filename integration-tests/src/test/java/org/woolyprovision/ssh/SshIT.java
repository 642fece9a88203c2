package org.woolyprovision.ssh;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.lab.NeedsLab;

/** The transport against real OpenSSH and sudo, all in one container. The accounts are made by accounts.sh. */
@NeedsLab
class SshIT {

    @BeforeAll
    static void startHost(@TempDir Path folder) throws Exception {
        SshFixture.keys = Keys.generate(folder.resolve("keys"));
        SshFixture.host = new SshHost();
        SshFixture.host.start(SshFixture.keys);
    }

    @AfterAll
    static void stopHost() {
        try {
            if (SshFixture.host != null) {
                SshFixture.host.close();
            }
        } finally {
            LabEngine.release();
        }
    }

    @Nested
    class Transport extends TransportCases {}

    @Nested
    class Routes extends RouteCases {}

    @Nested
    class Logins extends LoginCases {}

    @Nested
    class WholeProgram extends ProgramCases {}
}
