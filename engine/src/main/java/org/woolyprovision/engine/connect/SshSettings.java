package org.woolyprovision.engine.connect;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.ssh.SshTarget;

/**
 * Makes an {@link SshTarget} of a host's variables. As in Ansible, an {@code ansible_ssh_*} spelling goes before the
 * short one, and a variable before an ssh option.
 */
final class SshSettings {
    private static final Pattern HOST = Pattern.compile("[A-Za-z0-9_:][A-Za-z0-9_.:%-]*");
    private static final int LONGEST_WAIT = 86_400;
    private static final Map<String, String> UNSUPPORTED = new TreeMap<>(Map.of(
            "ansible_ssh_executable", "remove it; no ssh program is run",
            "ansible_ssh_pkcs11_provider", "load the token into the agent with ssh-add -s",
            "ansible_ssh_retries", "remove it, and run again for the hosts that were unreachable",
            "ansible_private_key", "load the key into the agent, or set ansible_ssh_private_key_file",
            "ansible_ssh_private_key", "load the key into the agent, or set ansible_ssh_private_key_file",
            "ansible_private_key_passphrase", "load the key into the agent with ssh-add",
            "ansible_ssh_private_key_passphrase", "load the key into the agent with ssh-add"));

    private final HostVariables variables;
    private final Map<String, String> environment;
    private final Diagnostics problems = new Diagnostics();
    private final SshOptions options;

    SshSettings(HostVariables variables, Map<String, String> environment) {
        this.variables = variables;
        this.environment = environment;
        this.options = SshOptions.read(variables, problems);
    }

    SshTarget target(String inventoryName) {
        UNSUPPORTED.forEach((name, remedy) -> {
            if (problems.attempt(() -> variables.find(name))
                    .flatMap(found -> found)
                    .isPresent()) {
                problems.add(Diagnostic.of(name + " is not supported").withRemedy(remedy));
            }
        });
        String localUser = System.getProperty("user.name");
        String host = problems.attempt(() -> host(inventoryName)).orElse(inventoryName);
        int port = number(() -> variableOrOption("port", "Port"), 1, 65_535, 22);
        String user = problems.attempt(() ->
                        variableOrOption("user", "User").map(Setting::value).orElse(localUser))
                .orElse(localUser);
        LocalPaths paths =
                new LocalPaths(environment, Map.of("h", host, "p", "" + port, "r", user, "u", localUser, "%", "%"));
        Optional<SshTarget.Credentials> credentials = problems.attempt(() -> credentials(paths));
        Optional<SshTarget.Trust> trust = problems.attempt(() -> trust(paths));
        SshTarget.Timing timing = new SshTarget.Timing(
                Duration.ofSeconds(number(() -> variableOrOption("timeout", "ConnectTimeout"), 1, LONGEST_WAIT, 10)),
                Duration.ofSeconds(number(() -> options.first("ServerAliveInterval"), 0, LONGEST_WAIT, 15)),
                number(() -> options.first("ServerAliveCountMax"), 1, 100_000, 3));
        problems.throwIfAny();
        return new SshTarget(host, port, user, credentials.orElseThrow(), trust.orElseThrow(), timing);
    }

    private String host(String inventoryName) {
        Setting host = variable("host").orElse(new Setting("without ansible_host, a host's name", inventoryName));
        String name = host.value().strip().replaceFirst("^\\[(.*)]$", "$1");
        if (!HOST.matcher(name).matches() || name.chars().filter(c -> c == ':').count() == 1) {
            throw host.wrong("set ansible_host to a name or address alone, with ansible_user and ansible_port apart");
        }
        return name;
    }

    private SshTarget.Credentials credentials(LocalPaths paths) {
        List<Path> named = Stream.concat(
                        variable("private_key_file").stream(),
                        options.all("IdentityFile").stream().map(Setting::oneWord))
                .map(paths::expand)
                .toList();
        List<Path> defaults = Stream.of("id_ed25519", "id_ecdsa", "id_rsa")
                .map(paths.home().resolve(".ssh")::resolve)
                .toList();
        return new SshTarget.Credentials(
                named.isEmpty() ? defaults : named,
                !named.isEmpty(),
                options.first("IdentitiesOnly").map(Setting::isOn).orElse(false),
                agent(paths),
                variables
                        .find("ansible_ssh_password", "ansible_ssh_pass", "ansible_password")
                        .map(Setting::value));
    }

    private Optional<Path> agent(LocalPaths paths) {
        Optional<Setting> chosen = options.first("IdentityAgent")
                .filter(setting -> !setting.value().equals("SSH_AUTH_SOCK"));
        if (chosen.isPresent()) {
            return chosen.filter(setting -> !setting.lowerCase().equals("none")).map(paths::expand);
        }
        return Optional.ofNullable(environment.get("SSH_AUTH_SOCK"))
                .filter(socket -> !socket.isEmpty())
                .map(Path::of);
    }

    private SshTarget.Trust trust(LocalPaths paths) {
        boolean checking = variable("host_key_checking").map(Setting::isOn).orElse(true);
        boolean acceptNew = options.first("StrictHostKeyChecking")
                .map(SshSettings::acceptsNew)
                .orElse(false);
        return new SshTarget.Trust(
                knownHosts("UserKnownHostsFile", paths.home().resolve(".ssh/known_hosts"), paths),
                knownHosts("GlobalKnownHostsFile", Path.of("/etc/ssh/ssh_known_hosts"), paths),
                acceptNew || !checking);
    }

    private static boolean acceptsNew(Setting strictness) {
        return switch (strictness.lowerCase()) {
            case "yes", "true", "ask" -> false;
            case "accept-new", "no", "false", "off" -> true;
            default -> throw strictness.wrong("use yes or accept-new");
        };
    }

    private List<Path> knownHosts(String option, Path usual, LocalPaths paths) {
        return options.all(option).stream()
                .findFirst()
                .map(setting -> setting.words().stream()
                        .map(word -> word.equalsIgnoreCase("none") ? "/dev/null" : word)
                        .map(word -> paths.expand(new Setting(setting.origin(), word)))
                        .toList())
                .orElse(List.of(usual, Path.of(usual + "2")));
    }

    private int number(Supplier<Optional<Setting>> setting, int least, int most, int usual) {
        return problems.attempt(() ->
                        setting.get().map(found -> found.number(least, most)).orElse(usual))
                .orElse(usual);
    }

    private Optional<Setting> variableOrOption(String suffix, String option) {
        return variable(suffix).or(() -> options.first(option));
    }

    private Optional<Setting> variable(String suffix) {
        return variables.find("ansible_ssh_" + suffix, "ansible_" + suffix);
    }
}
