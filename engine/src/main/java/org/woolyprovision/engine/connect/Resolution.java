package org.woolyprovision.engine.connect;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.woolyprovision.engine.connect.ConfigFiles.Block;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.ssh.HostPatterns;

/** Walks the ssh_config files for one host, as {@code ssh -G} does. */
final class Resolution {
    private static final Pattern ALIAS = Pattern.compile("[\\p{L}\\p{N}_:.][\\p{L}\\p{N}_.:%+/=~-]*");
    private static final List<String> WITHOUT_VALUE = List.of("all", "canonical", "final");
    private static final int DEEPEST_INCLUDE = 16;

    /** What is the same for all hosts. */
    record Sources(Map<String, String> environment, Path systemConfig, ConfigFiles files) {}

    private final Sources sources;
    private final Probes probes;
    private final SshCommand command;
    private final String alias;
    private final SshOptions options = new SshOptions();
    /** The host's real name, once the first pass has settled it. */
    private Optional<String> settled = Optional.empty();

    private boolean wantsFinalPass;

    private Resolution(SshCommand command, Sources sources, Probes probes) {
        this.sources = sources;
        this.probes = probes;
        this.command = command;
        this.alias = command.host().value();
    }

    /** The options that apply, and the host's real name. */
    static SshTokens of(SshCommand command, Sources sources, Probes probes) {
        if (!ALIAS.matcher(command.host().value()).matches()) {
            throw notAName(command.host());
        }
        return new Resolution(command, sources, probes).resolve();
    }

    static InputException notAName(Setting host) {
        return host.wrong("give a name or address alone, with ansible_port apart");
    }

    private SshTokens resolve() {
        command.options().forEach(options::add);
        pass();
        // An address keeps its case, for the sake of an interface's name after a percent sign.
        String name = host().contains(":") ? host() : lowerCase(host());
        String mode = options.first("CanonicalizeHostname")
                .map(setting -> setting.lowerCase().equals("always") ? "always" : setting.isOn() ? "yes" : "no")
                .orElse("no");
        boolean lookUp =
                mode.equals("always") || (mode.equals("yes") && options.proxy().isEmpty());
        settled = Optional.of(lookUp ? canonical(name) : name);
        if (wantsFinalPass || !mode.equals("no")) {
            pass();
        }
        return tokens();
    }

    private String canonical(String name) {
        if (name.contains(":") || name.matches("[0-9.]+")) {
            return name;
        }
        if (name.endsWith(".")) {
            return name.substring(0, name.length() - 1);
        }
        int mostDots = options.first("CanonicalizeMaxDots")
                .map(dots -> dots.number(0, 127))
                .orElse(1);
        if (name.chars().filter(c -> c == '.').count() > mostDots) {
            return name;
        }
        Optional<String> found = options.line("CanonicalDomains").filter(domains -> !domains.isNone()).stream()
                .flatMap(domains -> domains.words().stream())
                .map(domain -> name + "." + lowerCase(domain).replaceFirst("\\.$", ""))
                .filter(probes::resolves)
                .findFirst();
        if (found.isEmpty() && !options.isOn("CanonicalizeFallbackLocal", true)) {
            throw new InputException(
                    "the name " + name + " is in none of the CanonicalDomains",
                    "check its spelling, or set CanonicalizeFallbackLocal to yes");
        }
        return found.orElse(name);
    }

    private void pass() {
        Path own = SshTokens.home(sources.environment()).resolve(".ssh");
        Optional<Setting> chosen = command.configFile();
        if (chosen.isEmpty()) {
            Path system = sources.systemConfig();
            sources.files().own(own.resolve("config")).forEach(file -> walk(file, own, true, 0));
            sources.files().own(system).forEach(file -> walk(file, system.resolveSibling(""), true, 0));
        } else if (!chosen.get().isNone()) {
            walk(SshTokens.plainPath(chosen.get(), Path.of(""), sources.environment()), own, true, 0);
        }
    }

    /** A file that is included for other hosts only is walked too, since it may ask for the final pass. */
    private void walk(Path file, Path includeFolder, boolean applies, int depth) {
        for (Block block : sources.files().blocks(file)) {
            wantsFinalPass |= block.header().filter(line -> line.is("Match")).isPresent()
                    && block.criteria().stream().anyMatch("final"::equalsIgnoreCase);
            boolean active = applies && matches(block);
            for (Directive directive : block.body()) {
                if (directive.is("Include")) {
                    include(directive.setting(), includeFolder, active, depth);
                } else if (active) {
                    options.add(directive);
                }
            }
        }
    }

    private void include(Setting line, Path folder, boolean applies, int depth) {
        if (depth == DEEPEST_INCLUDE) {
            throw new InputException(line.origin() + " is nested too deeply", "check that no file includes itself");
        }
        for (String word : line.words()) {
            // Only OpenSSH 9.9 and later read tokens here, so a name without them must not depend on any option.
            Path pattern = word.matches(".*(%|\\$\\{).*")
                    ? tokens().path(line.with(word), folder)
                    : SshTokens.plainPath(line.with(word), folder, sources.environment());
            sources.files().matching(pattern).forEach(file -> walk(file, folder, applies, depth + 1));
        }
    }

    private boolean matches(Block block) {
        return block.header()
                .map(line -> line.is("Host")
                        ? HostPatterns.listed(block.criteria(), settled.orElse(alias))
                        : allHold(line.setting(), new ArrayDeque<>(block.criteria())))
                .orElse(true);
    }

    /** From left to right, so that a command runs only if what stands before it holds. */
    private boolean allHold(Setting line, Deque<String> words) {
        Optional<String> lacking = Optional.empty();
        while (!words.isEmpty()) {
            String[] parts = words.remove().split("=", 2);
            boolean negated = parts[0].startsWith("!");
            String criterion = lowerCase(parts[0].substring(negated ? 1 : 0));
            String value = parts.length > 1 ? parts[1] : "";
            if (value.isEmpty() && !WITHOUT_VALUE.contains(criterion)) {
                if (words.isEmpty()) {
                    throw line.wrong("give \"" + criterion + "\" a value");
                }
                value = words.remove();
            }
            Optional<Boolean> holds = holds(criterion, line.with(value));
            if (holds.isEmpty()) {
                lacking = Optional.of(criterion);
            } else if (holds.get() == negated) {
                return false;
            }
        }
        if (lacking.isPresent()) {
            throw new InputException(
                    "the criterion \"" + lacking.get() + "\" of " + line.origin() + " is not supported",
                    "use all, canonical, exec, final, host, localuser, originalhost, tagged or user");
        }
        return true;
    }

    /** Nothing for a criterion that we do not know. */
    private Optional<Boolean> holds(String criterion, Setting value) {
        String patterns = value.value();
        return Optional.ofNullable(
                switch (criterion) {
                    case "all" -> true;
                    case "canonical", "final" -> settled.isPresent();
                    case "host" -> HostPatterns.listed(lowerCase(patterns), lowerCase(host()));
                    case "originalhost" -> HostPatterns.listed(lowerCase(patterns), lowerCase(alias));
                    case "user" -> HostPatterns.listed(patterns, options.user());
                    case "localuser" -> HostPatterns.listed(patterns, System.getProperty("user.name"));
                    case "tagged" ->
                        HostPatterns.listed(
                                patterns,
                                options.first("Tag").map(Setting::value).orElse(""));
                    case "exec" -> probes.succeeds(value.with(tokens().command(value)));
                    default -> null;
                });
    }

    private String host() {
        return settled.or(() -> options.first("HostName").map(name -> SshTokens.hostName(name, alias)))
                .orElse(alias);
    }

    private SshTokens tokens() {
        return new SshTokens(sources.environment(), options, alias, host());
    }

    private static String lowerCase(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
