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
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.woolyprovision.engine.connect.Connector;
import org.woolyprovision.engine.transport.Connection;
import org.woolyprovision.engine.transport.Prompts;
import org.woolyprovision.engine.transport.UnreachableException;

/** For each test a fresh home folder, server and set of variables. {@link SshIT} starts the container. */
@Timeout(value = 1, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class SshFixture {
    static Keys keys;
    static SshHost host;

    @TempDir
    Path home;

    final Map<String, Object> variables = new HashMap<>();
    final Map<String, String> environment = new HashMap<>();
    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    final List<String> questions = new CopyOnWriteArrayList<>();
    private Prompts prompts = Prompts.NONE;
    Sshd sshd;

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

    /** From now on there is a terminal, at which these answers are given. */
    void type(String... answers) {
        prompts = Prompts.on(question -> {
            questions.add(question);
            return Stream.of(answers).skip(questions.size() - 1L).findFirst();
        });
    }

    Connector connector() {
        Connector connector = new Connector(environment, home.resolve("ssh_config"), prompts);
        started.push(connector);
        return connector;
    }

    Connection connect(String user) {
        variables.putAll(Map.of("ansible_host", "127.0.0.1", "ansible_port", sshd.port(), "ansible_user", user));
        Connector connector = connector();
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
