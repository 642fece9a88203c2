package org.woolyprovision.engine.connect;

import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.ssh.Policy;
import org.woolyprovision.engine.ssh.Route;
import org.woolyprovision.engine.ssh.SshTarget;

/** Makes an {@link SshTarget} of the options that apply to a host, and another for each of its jump hosts. */
final class SshSettings {
    private static final Pattern HOST = Pattern.compile("[A-Za-z0-9_:][A-Za-z0-9_.:%-]*");
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127\\.[0-9]+\\.[0-9]+\\.[0-9]+|::1");
    private static final Path NOWHERE = Path.of("/dev/null");
    private static final int MOST_HOPS = 16;
    /** About as long as the kernel tries, which is what ssh leaves it to without a limit. */
    private static final int UNLIMITED_SECONDS = 120;

    private final SshCommand command;
    private final Resolution.Sources sources;
    private final Probes probes;
    private final int hopsAfter;
    private final SshTokens tokens;
    private final SshOptions options;
    private final Path ownFolder;

    private SshSettings(SshCommand command, Resolution.Sources sources, Probes probes, int hopsAfter) {
        this.command = command;
        this.sources = sources;
        this.probes = probes;
        this.hopsAfter = hopsAfter;
        this.tokens = Resolution.of(command, sources, probes);
        this.options = tokens.options();
        this.ownFolder = SshTokens.home(sources.environment()).resolve(".ssh");
    }

    static SshTarget target(SshCommand command, Resolution.Sources sources, Probes probes) {
        return new SshSettings(command, sources, probes, 0).target();
    }

    private SshTarget target() {
        Diagnostics problems = new Diagnostics();
        options.refuseWhatWeLack(problems);
        Optional<Integer> port = problems.attempt(options::port);
        Optional<String> user = problems.attempt(options::user);
        Optional<Route> route = problems.attempt(this::route);
        Optional<SshTarget.Credentials> credentials = problems.attempt(this::credentials);
        Optional<SshTarget.Trust> trust = problems.attempt(this::trust);
        Optional<SshTarget.Timing> timing = problems.attempt(this::timing);
        problems.throwIfAny();
        return new SshTarget(
                tokens.host(),
                port.orElseThrow(),
                user.orElseThrow(),
                hopsAfter > 0,
                route.orElseThrow(),
                credentials.orElseThrow(),
                trust.orElseThrow(),
                timing.orElseThrow());
    }

    private Route route() {
        Optional<Directive> proxy = options.proxy();
        if (proxy.isPresent() && proxy.get().is("ProxyCommand")) {
            Setting line = proxy.get().setting();
            if (line.value().isBlank()) {
                throw line.wrong("give it a value");
            }
            return new Route.Command(tokens.command(line), line.origin());
        }
        String host = tokens.host();
        if (!HOST.matcher(host).matches() || host.chars().filter(c -> c == ':').count() == 1) {
            throw Resolution.notAName(options.first("HostName").orElse(command.host()));
        }
        return proxy.map(jump -> jump(jump.setting().oneWord())).orElseGet(this::direct);
    }

    private Route jump(Setting hops) {
        if (hopsAfter == MOST_HOPS) {
            throw new InputException(
                    hops.origin() + " leads " + command + " through itself",
                    "put \"Host " + command + "\" with \"ProxyJump none\" before it");
        }
        SshCommand last = JumpHosts.last(hops.with(tokens.command(hops)), command.configFile());
        return new Route.Jump(new SshSettings(last, sources, probes, hopsAfter + 1).target());
    }

    private Route direct() {
        Route.Family family = options.first("AddressFamily")
                .map(setting -> switch (setting.lowerCase()) {
                    case "any" -> Route.Family.ANY;
                    case "inet" -> Route.Family.IPV4;
                    case "inet6" -> Route.Family.IPV6;
                    default -> throw setting.wrong("use any, inet or inet6");
                })
                .orElse(Route.Family.ANY);
        return new Route.Direct(family, options.first("BindAddress").map(Setting::value));
    }

    private SshTarget.Credentials credentials() {
        boolean named = !options.all("IdentityFile").isEmpty()
                || command.secrets().key().isPresent();
        List<Path> defaults = Stream.of("id_ed25519", "id_ecdsa", "id_rsa")
                .map(ownFolder::resolve)
                .toList();
        return new SshTarget.Credentials(
                named ? files("IdentityFile") : defaults,
                named,
                options.isOn("IdentitiesOnly", false),
                files("CertificateFile"),
                agent(),
                methods(),
                command.secrets(),
                !options.isOn("BatchMode", false));
    }

    private List<Path> files(String option) {
        return options.all(option).stream()
                .map(Setting::oneWord)
                .filter(file -> !file.isNone())
                .map(tokens::path)
                .distinct()
                .toList();
    }

    /** A person can answer any question, but a stored password is surest to work by the plain method. */
    private List<String> methods() {
        String usual =
                hopsAfter > 0 ? "publickey,keyboard-interactive,password" : "publickey,password,keyboard-interactive";
        String preferred =
                options.first("PreferredAuthentications").map(Setting::value).orElse(usual);
        return Stream.of(preferred.split(","))
                .filter(method -> switch (method) {
                    case "publickey" ->
                        options.first("PubkeyAuthentication")
                                .map(choice -> choice.lowerCase().matches("unbound|host-bound") || choice.isOn())
                                .orElse(true);
                    case "password" -> options.isOn("PasswordAuthentication", true);
                    case "keyboard-interactive" -> options.isOn("KbdInteractiveAuthentication", true);
                    default -> false;
                })
                .distinct()
                .toList();
    }

    private Optional<Path> agent() {
        Optional<Setting> chosen = options.first("IdentityAgent")
                .filter(setting -> !setting.value().equals("SSH_AUTH_SOCK"));
        if (chosen.isPresent() && !chosen.get().value().matches("\\$\\w+")) {
            return chosen.filter(setting -> !setting.isNone()).map(tokens::path);
        }
        String variable = chosen.map(setting -> setting.value().substring(1)).orElse("SSH_AUTH_SOCK");
        return Optional.ofNullable(sources.environment().get(variable))
                .filter(socket -> !socket.isEmpty())
                .map(Path::of);
    }

    private SshTarget.Trust trust() {
        Optional<String> alias = options.first("HostKeyAlias").map(Setting::lowerCase);
        if (options.isOn("NoHostAuthenticationForLocalhost", false)
                && LOOPBACK.matcher(tokens.host()).matches()
                && options.proxy().isEmpty()
                && alias.isEmpty()) {
            return new SshTarget.Trust(List.of(NOWHERE), List.of(), List.of(), true, false, alias, policy());
        }
        List<String> lookUp = options.line("KnownHostsCommand").filter(line -> !line.isNone()).stream()
                .flatMap(line -> line.words().stream().map(line::with))
                .map(tokens::beforeTheKeyIsKnown)
                .toList();
        return new SshTarget.Trust(
                knownHosts("UserKnownHostsFile", ownFolder.resolve("known_hosts")),
                knownHosts("GlobalKnownHostsFile", sources.systemConfig().resolveSibling("ssh_known_hosts")),
                lookUp,
                options.first("StrictHostKeyChecking")
                        .map(SshSettings::acceptsNew)
                        .orElse(false),
                options.isOn("HashKnownHosts", false),
                alias,
                policy());
    }

    private static boolean acceptsNew(Setting strictness) {
        return switch (strictness.lowerCase()) {
            case "yes", "true", "ask" -> false;
            case "accept-new", "no", "false", "off" -> true;
            default -> throw strictness.wrong("use yes or accept-new");
        };
    }

    private List<Path> knownHosts(String option, Path usual) {
        return options.line(option)
                .map(line -> line.words().stream()
                        .map(line::with)
                        .map(file -> file.isNone() ? NOWHERE : tokens.path(file))
                        .toList())
                .orElse(List.of(usual, Path.of(usual + "2")));
    }

    private Policy policy() {
        Map<Policy.Use, Policy.Choice> choices = new EnumMap<>(Policy.Use.class);
        for (Policy.Use use : Policy.Use.values()) {
            options.first(use.option())
                    .ifPresent(list -> choices.put(use, new Policy.Choice(list.value(), list.origin())));
        }
        return new Policy(
                choices,
                options.first("RequiredRSASize")
                        .map(bits -> bits.number(Policy.USUAL.leastRsaBits(), 16_384))
                        .orElse(Policy.USUAL.leastRsaBits()));
    }

    private SshTarget.Timing timing() {
        int connect = options.first("ConnectTimeout").map(Setting::seconds).orElse(10);
        return new SshTarget.Timing(
                Duration.ofSeconds(connect == 0 ? UNLIMITED_SECONDS : connect),
                command.retries() + count("ConnectionAttempts", 1),
                Duration.ofSeconds(options.first("ServerAliveInterval")
                        .map(Setting::seconds)
                        .orElse(15)),
                count("ServerAliveCountMax", 3));
    }

    private int count(String option, int usual) {
        return options.first(option)
                .map(count -> Math.max(1, count.number(0, 999_999_999)))
                .orElse(usual);
    }
}
