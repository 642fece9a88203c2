package org.woolyprovision.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.woolyprovision.ssh.Shells.ask;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.connect.Connector;
import org.woolyprovision.engine.transport.Connection;
import org.woolyprovision.engine.transport.UnreachableException;

/** One container for the class, and for each test a fresh home folder, server and set of variables. */
abstract class SshFixture {
    static Keys keys;
    static SshHost host;

    @TempDir
    Path home;

    final Map<String, Object> variables = new HashMap<>();
    final Map<String, String> environment = new HashMap<>();
    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    Sshd sshd;

    @BeforeAll
    static void startHost(@TempDir Path folder) throws Exception {
        keys = Keys.generate(folder.resolve("keys"));
        host = new SshHost();
        host.start(keys);
    }

    @AfterAll
    static void stopHost() {
        try {
            if (host != null) {
                host.close();
            }
        } finally {
            LabEngine.release();
        }
    }

    @BeforeEach
    void prepareHome() throws IOException {
        environment.put("HOME", home.toString());
        variables.put("ansible_ssh_args", "-o GlobalKnownHostsFile=none");
        Files.createDirectory(home.resolve(".ssh"));
        Files.writeString(knownHosts(), "127.0.0.1 " + keys.publicKey("host_ed25519"));
        useKey("ed25519");
        serve();
    }

    @AfterEach
    void stopWhatWasStarted() throws Exception {
        for (AutoCloseable resource : started) {
            resource.close();
        }
    }

    void startAgent(String... names) throws IOException {
        Path socket = home.resolve("agent");
        Process agent = new ProcessBuilder("ssh-agent", "-D", "-a", socket.toString()).start();
        started.push(agent::destroy);
        environment.put("SSH_AUTH_SOCK", socket.toString());
        // It prints its variables once it listens.
        agent.inputReader().readLine();
        for (String name : names) {
            keys.run(environment, List.of("ssh-add", name)).expectExit(0);
        }
    }

    void serve(String... options) throws IOException {
        sshd = host.serve(options);
        started.push(sshd);
    }

    void useKey(String name) {
        variables.put("ansible_ssh_private_key_file", keys.path(name).toString());
    }

    Path knownHosts() {
        return home.resolve(".ssh/known_hosts");
    }

    Connection connect(String user) {
        variables.putAll(Map.of("ansible_host", "127.0.0.1", "ansible_port", sshd.port(), "ansible_user", user));
        Connector connector = new Connector(environment);
        started.push(connector);
        return connector.open(connector.endpoint("node", name -> Optional.ofNullable(variables.get(name))));
    }

    String whoAmI(String user) throws IOException {
        return ask(connect(user).openShell(Optional.empty()), "id -un");
    }

    String unreachable(String user) {
        Throwable failure = catchThrowable(() -> connect(user));
        assertThat(failure).isInstanceOf(UnreachableException.class);
        return failure.getMessage();
    }
}
