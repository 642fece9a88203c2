package org.woolyprovision.engine.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.woolyprovision.engine.shell.ShellWords;
import org.woolyprovision.engine.ssh.Route;
import org.woolyprovision.engine.ssh.SshTarget;
import org.woolyprovision.engine.transport.LocalProgram;
import org.woolyprovision.engine.transport.Prompts;

/** Compares what we make of ssh_config files with what {@code ssh -G} prints, which contacts nothing. */
class AgainstOpenSshTest {
    /** Where our defaults are not OpenSSH's, both get the same. */
    private static final String DEFAULTS = """
            Match all
            ConnectTimeout 10
            ServerAliveInterval 15
            IdentityFile /usual
            UserKnownHostsFile /known
            PreferredAuthentications publickey,password
            """;

    private static final Map<String, String> ENVIRONMENT = Map.of("PLACE", "/place", "SHELL", "/bin/sh");

    @TempDir
    private Path folder;

    static Stream<Arguments> cases() throws IOException {
        try (InputStream in = AgainstOpenSshTest.class.getResourceAsStream("ssh-config.txt")) {
            return Stream.of(new String(in.readAllBytes(), UTF_8).split("(?m)^=== "))
                    .skip(1)
                    .map(text -> text.split("\n", 2))
                    .flatMap(parts -> parts[1].lines()
                            .filter(line -> line.startsWith("> "))
                            .map(line ->
                                    Arguments.of(parts[0], line.substring(2), parts[1].replaceAll("(?m)^> .*\n", ""))));
        }
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("cases")
    void aHostIsResolvedAsOpenSshResolvesIt(String name, String arguments, String files) throws IOException {
        for (String section : ("--- config\n" + files.replace("DIR", folder.toString())).split("(?m)^--- ")) {
            if (!section.isEmpty()) {
                String[] parts = section.split("\n", 2);
                Files.createDirectories(folder.resolve(parts[0]).getParent());
                Files.writeString(folder.resolve(parts[0]), parts[1] + (parts[0].equals("config") ? DEFAULTS : ""));
            }
        }
        List<String> words =
                new ArrayList<>(List.of("-F", folder.resolve("config").toString()));
        words.addAll(ShellWords.split(arguments));

        Map<String, String> theirs = openSsh(words);
        SshTarget ours = resolve(words);

        assertThat(theirs).containsAllEntriesOf(asOpenSshPrints(ours));
        assertThat(route(ours.route()))
                .isEqualTo(theirs.getOrDefault(
                        "proxycommand", theirs.getOrDefault("proxyjump", theirs.get("addressfamily"))));
        assertThat(ours.trust().alias().orElse(null)).isEqualTo(theirs.get("hostkeyalias"));
        assertThat(joined(ours.credentials().certificates())).isEqualTo(theirs.getOrDefault("certificatefile", ""));
        assertThat(ours.credentials().methods())
                .isEqualTo(Stream.of(theirs.get("preferredauthentications").split(","))
                        .filter(method -> !"no".equals(theirs.get(method + "authentication")))
                        .toList());
    }

    private SshTarget resolve(List<String> words) {
        Map<String, Object> variables = Map.of(
                "ansible_password", "any", "ansible_ssh_args", ShellWords.join(words.subList(0, words.size() - 1)));
        try (Connector connector = new Connector(ENVIRONMENT, folder.resolve("absent"), Prompts.NONE)) {
            return connector.target((Endpoint.Ssh)
                    connector.endpoint(words.get(words.size() - 1), name -> Optional.ofNullable(variables.get(name))));
        }
    }

    private static Map<String, String> openSsh(List<String> words) throws IOException {
        LocalProgram ssh = LocalProgram.run(
                Stream.concat(Stream.of("ssh", "-G"), words.stream()).toList(), ENVIRONMENT);
        assertThat(ssh.exit()).as(ssh.errors()).isZero();
        return ssh.output()
                .lines()
                .map(line -> line.split(" ", 2))
                .collect(Collectors.toMap(parts -> parts[0], parts -> parts[1], (first, next) -> first + " " + next));
    }

    private static Map<String, String> asOpenSshPrints(SshTarget target) {
        Map<String, String> lines = new HashMap<>();
        lines.put("hostname", target.host());
        lines.put("port", "" + target.port());
        lines.put("user", target.user());
        lines.put("identityfile", joined(target.credentials().keyFiles()));
        lines.put("identitiesonly", target.credentials().onlyKeyFiles() ? "yes" : "no");
        lines.put("batchmode", target.credentials().mayAsk() ? "no" : "yes");
        lines.put("userknownhostsfile", joined(target.trust().userFiles()));
        lines.put("stricthostkeychecking", target.trust().acceptNew() ? "accept-new" : "ask");
        lines.put("hashknownhosts", target.trust().hashNames() ? "yes" : "no");
        lines.put("requiredrsasize", "" + target.trust().policy().leastRsaBits());
        lines.put("connecttimeout", "" + target.timing().connect().toSeconds());
        lines.put("connectionattempts", "" + target.timing().attempts());
        lines.put("serveraliveinterval", "" + target.timing().aliveInterval().toSeconds());
        lines.put("serveralivecountmax", "" + target.timing().aliveCount());
        return lines;
    }

    private static String route(Route route) {
        if (route instanceof Route.Jump jump) {
            SshTarget hop = jump.host();
            return (hop.route() instanceof Route.Jump ? route(hop.route()) + "," : "")
                    + (hop.user().equals(System.getProperty("user.name")) ? "" : hop.user() + "@")
                    + (hop.host().contains(":") ? "[" + hop.host() + "]" : hop.host()) + ":" + hop.port();
        }
        if (route instanceof Route.Command command) {
            return command.text();
        }
        return List.of("any", "inet", "inet6")
                .get(((Route.Direct) route).family().ordinal());
    }

    private static String joined(List<Path> files) {
        return files.stream().map(Path::toString).collect(Collectors.joining(" "));
    }
}
