package org.woolyprovision.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.cli.schedule.Scope;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Turns the command line of {@code schedule install} into that of the timer's {@code drift}. */
record NightlyArguments(ParseResult parsed) {
    private static final Set<String> NOT_HANDED_ON =
            Set.of("--scope", "--on-calendar", "--check", "--ask-become-pass", "--ask-pass", "--name", "--report-dir");

    static Optional<String> playbook(ParseResult parsed) {
        return Optional.ofNullable(parsed.matchedPositionalValue(1, null));
    }

    List<String> words(String name, Path reportFolder) {
        List<String> words = new ArrayList<>(List.of("drift", "--name=" + name, "--report-dir=" + reportFolder));
        for (OptionSpec option : parsed.matchedOptionsSet()) {
            if (option.inherited() || NOT_HANDED_ON.contains(option.longestName())) {
                continue;
            }
            if (option.arity().max() == 0) {
                words.add(option.longestName());
            } else {
                option.originalStringValues().forEach(value -> words.add(option.longestName() + "=" + value));
            }
        }
        playbook(parsed).ifPresent(file -> words.add(file.startsWith("-") ? "./" + file : file));
        return words;
    }

    /** What works at this terminal and will not at night, and what the unit would give away. */
    List<String> warnings(Scope scope) {
        List<String> warnings = new ArrayList<>();
        if (parsed.hasMatchedOption("-K")) {
            warnings.add("-K is left out, because nobody is there to type a password; "
                    + "allow sudo without one, or set ansible_become_password in a private file");
        }
        if (parsed.hasMatchedOption("-k")) {
            warnings.add("-k is left out, because nobody is there to type a password; "
                    + "use a key, or --connection-password-file");
        }
        if (System.getenv("SSH_AUTH_SOCK") != null) {
            warnings.add("the timer will not have your ssh-agent; it needs a key without a passphrase (--private-key)");
        }
        if (scope == Scope.SYSTEM && System.getenv("SUDO_USER") != null) {
            warnings.add("the timer runs as root, with root's SSH keys and known_hosts; "
                    + "to use your own, install it without sudo");
        }
        if (parsed.matchedOptionValue("-e", List.<String>of()).stream().anyMatch(value -> !value.startsWith("@"))) {
            warnings.add("every user of this machine can read the values of -e in the unit; keep secrets in -e @FILE");
        }
        if (parsed.matchedOptionValue("--notify-command", "").contains("://")) {
            warnings.add("every user of this machine can read --notify-command in the unit; "
                    + "keep a secret address in a script, or use --notify-webhook-file");
        }
        return warnings;
    }
}
