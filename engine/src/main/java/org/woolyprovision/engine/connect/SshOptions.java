package org.woolyprovision.engine.connect;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.shell.ShellWords;

/** The ssh command-line options in a host's variables. As in OpenSSH, the first value of an option holds. */
final class SshOptions {
    private static final List<String> VARIABLES =
            List.of("ansible_ssh_args", "ansible_ssh_common_args", "ansible_ssh_extra_args");
    private static final List<String> HONOURED = List.of(
            "ConnectTimeout",
            "GlobalKnownHostsFile",
            "IdentitiesOnly",
            "IdentityAgent",
            "IdentityFile",
            "Port",
            "ServerAliveCountMax",
            "ServerAliveInterval",
            "StrictHostKeyChecking",
            "User",
            "UserKnownHostsFile");
    /** These tune the ssh program, and change neither whom we reach nor whom we trust. */
    private static final List<String> HARMLESS = List.of(
            "BatchMode", "Compression", "ControlMaster", "ControlPath", "ControlPersist", "LogLevel", "TCPKeepAlive");
    /** We never do these, so they may be turned off. */
    private static final List<String> ALWAYS_OFF = List.of(
            "CheckHostIP", "ForwardAgent", "ForwardX11", "GSSAPIAuthentication", "HashKnownHosts", "UpdateHostKeys");

    private static final Map<String, String> FLAGS = Map.of("-i", "IdentityFile", "-l", "User", "-p", "Port");
    private static final Set<String> HARMLESS_FLAGS = Set.of("-C", "-T", "-a", "-q", "-x");
    private static final String NO_JUMP = "jump hosts and proxies are not supported; run from a machine that reaches"
            + " the hosts directly, such as the login node";

    private final Map<String, List<Setting>> given = new HashMap<>();

    static SshOptions read(HostVariables variables, Diagnostics problems) {
        SshOptions options = new SshOptions();
        for (String name : VARIABLES) {
            Deque<String> words = new ArrayDeque<>(problems.attempt(
                            () -> variables.find(name).map(Setting::split).orElse(List.of()))
                    .orElse(List.of()));
            while (!words.isEmpty()) {
                problems.attempt(() -> options.take(name, words));
            }
        }
        return options;
    }

    /** The option's one value. */
    Optional<Setting> first(String option) {
        return all(option).stream().findFirst().map(Setting::oneWord);
    }

    List<Setting> all(String option) {
        return given.getOrDefault(option, List.of());
    }

    private SshOptions take(String variable, Deque<String> words) {
        String word = words.remove();
        if (HARMLESS_FLAGS.contains(word)) {
            return this;
        }
        String flag = word.startsWith("-") && word.length() > 2 ? word.substring(0, 2) : word;
        String argument = word.substring(flag.length());
        if (argument.isEmpty() && !words.isEmpty() && !words.element().startsWith("-")) {
            argument = words.remove();
        }
        if ((flag.equals("-o") || FLAGS.containsKey(flag)) && argument.isBlank()) {
            throw new InputException(flag + " in " + variable + " has no value", "give it one, or remove it");
        }
        if (flag.equals("-o")) {
            String[] parts = argument.strip().split("\\s*=\\s*|\\s+", 2);
            add(variable, parts[0], parts.length > 1 ? parts[1] : "");
        } else if (FLAGS.containsKey(flag)) {
            add(variable, FLAGS.get(flag), ShellWords.quote(argument));
        } else if (!flag.equals("-F") || !List.of("none", "/dev/null").contains(argument)) {
            throw new InputException(
                    "the ssh flag " + flag + " in " + variable + " is not supported",
                    switch (flag) {
                        case "-J" -> NO_JUMP;
                        case "-F" -> "ssh_config files are not read; set ansible_host, ansible_user and the like";
                        default -> "remove it; -o, -i, -l and -p are supported";
                    });
        }
        return this;
    }

    private void add(String variable, String written, String value) {
        List<String> known =
                Stream.of(HONOURED, HARMLESS, ALWAYS_OFF).flatMap(List::stream).toList();
        String option = known.stream()
                .filter(written::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new InputException(
                        Diagnostic.of("the ssh option " + written + " in " + variable + " is not supported")
                                .suggesting(
                                        written,
                                        known,
                                        written.toLowerCase(Locale.ROOT).startsWith("proxy")
                                                ? NO_JUMP
                                                : "remove it; supported are " + String.join(", ", HONOURED))));
        Setting setting = new Setting(option + " in " + variable, value);
        if (ALWAYS_OFF.contains(option) && !List.of("no", "false").contains(setting.lowerCase())) {
            throw setting.wrong("only \"no\" is supported");
        }
        given.computeIfAbsent(option, unused -> new ArrayList<>()).add(setting);
    }
}
