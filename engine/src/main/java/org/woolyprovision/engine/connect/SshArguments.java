package org.woolyprovision.engine.connect;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.ssh.SshTarget;

/** Turns a host's variables into ssh options, in the order in which Ansible puts them on ssh's command line. */
final class SshArguments {
    private static final Map<String, String> UNSUPPORTED = new TreeMap<>(Map.of(
            "ansible_ssh_executable", "remove it; no ssh program is run, but a ProxyCommand can be",
            "ansible_ssh_pkcs11_provider", "load the token into the agent with ssh-add -s"));
    private static final Map<Character, String> OPTION_FOR = Map.of(
            'B', "BindInterface",
            'I', "PKCS11Provider",
            'J', "ProxyJump",
            'P', "Tag",
            'b', "BindAddress",
            'c', "Ciphers",
            'i', "IdentityFile",
            'l', "User",
            'm', "MACs",
            'p', "Port");
    /** The flags of options that are passed over. */
    private static final String IDLE = "ACKMTXYagkqtvxy2";

    private static final String IDLE_WITH_VALUE = "DELRSew";

    private final HostVariables variables;
    private final Diagnostics problems = new Diagnostics();
    private final List<Directive> options = new ArrayList<>();
    private Optional<Setting> configFile = Optional.empty();

    SshArguments(HostVariables variables) {
        this.variables = variables;
    }

    SshCommand command(String inventoryName) {
        UNSUPPORTED.forEach((name, remedy) -> find(name)
                .filter(setting -> !setting.value().matches("(/usr/bin/)?ssh"))
                .ifPresent(setting ->
                        problems.add(Diagnostic.of(name + " is not supported").withRemedy(remedy))));
        SshTarget.Secrets secrets = new SshTarget.Secrets(
                find("ansible_ssh_password", "ansible_ssh_pass", "ansible_password")
                        .map(Setting::value),
                variable("private_key").map(Setting::value),
                variable("private_key_passphrase").map(Setting::value));
        readFlags("ansible_ssh_args");
        addVariables(secrets);
        readFlags("ansible_ssh_common_args");
        readFlags("ansible_ssh_extra_args");
        Setting host = variable("host").orElse(new Setting("without ansible_host, a host's name", inventoryName));
        String destination = host.value().strip();
        int at = destination.lastIndexOf('@');
        if (at > 0) {
            add("User", host.with(destination.substring(0, at)));
        }
        int retries = checked(() -> variables.find("ansible_ssh_retries").map(count -> count.number(0, 1000)))
                .orElse(0);
        problems.throwIfAny();
        String name = destination.substring(at + 1).replaceFirst("^\\[(.*)]$", "$1");
        return new SshCommand(host.with(name), List.copyOf(options), configFile, secrets, retries);
    }

    private void addVariables(SshTarget.Secrets secrets) {
        checked(() -> variable("host_key_checking").filter(checking -> !checking.isOn()))
                .ifPresent(checking -> add("StrictHostKeyChecking", checking.with("no")));
        checked(() -> variable("port").map(port -> port.with("" + port.number(1, 65_535))))
                .ifPresent(port -> add("Port", port));
        if (secrets.key().isPresent()) {
            add("IdentitiesOnly", new Setting("ansible_private_key", "yes"));
        } else {
            variable("private_key_file").ifPresent(file -> add("IdentityFile", file));
        }
        if (secrets.password().isEmpty()) {
            add("PreferredAuthentications", new Setting("a login without ansible_password", "publickey"));
        }
        variable("user").ifPresent(user -> add("User", user));
        variable("timeout").ifPresent(timeout -> add("ConnectTimeout", timeout));
    }

    private void readFlags(String variable) {
        Deque<String> words = new ArrayDeque<>(
                checked(() -> variables.find(variable).map(Setting::split)).orElse(List.of()));
        while (!words.isEmpty()) {
            problems.attempt(() -> take(variable, words));
        }
    }

    /** Takes one word, which may hold several flags, and the next if the last flag needs a value. */
    private String take(String variable, Deque<String> words) {
        String word = words.remove();
        if (!word.matches("(?s)-[^-].*")) {
            throw new InputException(
                    variable + " has a word that is no ssh flag and belongs to none",
                    "put quotes around a value that has blanks, as in -o ProxyCommand=\"ssh -W %h:%p bastion\"");
        }
        for (int index = 1; index < word.length(); index++) {
            char flag = word.charAt(index);
            String origin = "-" + flag + " in " + variable;
            if (flag == '4' || flag == '6') {
                options.add(0, new Directive("AddressFamily", new Setting(origin, flag == '4' ? "inet" : "inet6")));
            } else if (OPTION_FOR.containsKey(flag) || ("Fo" + IDLE_WITH_VALUE).indexOf(flag) >= 0) {
                String value =
                        index + 1 < word.length() || words.isEmpty() ? word.substring(index + 1) : words.remove();
                if (value.isBlank()) {
                    throw new InputException(origin + " has no value", "give it one, or remove it");
                }
                takeValue(flag, new Setting(origin, value), variable);
                break;
            } else if (IDLE.indexOf(flag) < 0) {
                throw new InputException("the ssh flag " + origin + " is not supported", "remove it");
            }
        }
        return word;
    }

    private void takeValue(char flag, Setting value, String variable) {
        String option = OPTION_FOR.get(flag);
        if (option != null) {
            add(option, value);
        } else if (flag == 'F') {
            configFile = Optional.of(value);
        } else if (flag == 'o') {
            Optional<Directive> directive = Directive.parse(value.value(), variable);
            if (directive
                    .map(Directive::keyword)
                    .filter(SshKeywords.STRUCTURE::contains)
                    .isPresent()) {
                throw value.wrong("put it in a file, and name that with -F");
            }
            directive.ifPresent(options::add);
        }
    }

    private void add(String option, Setting value) {
        options.add(new Directive(option, value.quoted()));
    }

    /** An {@code ansible_ssh_*} spelling goes before the short one. */
    private Optional<Setting> variable(String suffix) {
        return find("ansible_ssh_" + suffix, "ansible_" + suffix);
    }

    private Optional<Setting> find(String... spellings) {
        return checked(() -> variables.find(spellings));
    }

    private <T> Optional<T> checked(Supplier<Optional<T>> step) {
        return problems.attempt(step).flatMap(found -> found);
    }
}
