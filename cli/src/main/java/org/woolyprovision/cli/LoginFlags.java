package org.woolyprovision.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.cli.settings.AnsibleConfig;
import org.woolyprovision.cli.settings.UserPaths;
import org.woolyprovision.cli.terminal.Console;
import org.woolyprovision.cli.vault.Passwords;
import org.woolyprovision.engine.diagnostic.InputException;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The flags for ssh's options, for whom to become, and for passwords. */
final class LoginFlags {
    private static final String LOGIN_FILE = "--connection-password-file";
    private static final String SUDO_FILE = "--become-password-file";

    @Option(
            names = {"-K", "--ask-become-pass"},
            order = 20,
            description = "Ask for the sudo password.")
    private boolean askSudoPassword;

    @Option(
            names = {"--become-pass-file", SUDO_FILE},
            paramLabel = "FILE",
            order = 20,
            description = "Take the sudo password from this file or program.")
    private @Nullable String sudoPasswordFile;

    @Option(names = "--become-user", paramLabel = "USER", order = 20, description = "Whom to become; by default root.")
    private @Nullable String becomeUser;

    @Option(names = "--become-method", paramLabel = "METHOD", order = 20, description = "Only sudo.")
    private @Nullable String becomeMethod;

    @Option(
            names = {"-k", "--ask-pass"},
            order = 20,
            description = "Ask for the SSH password.")
    private boolean askLoginPassword;

    @Option(
            names = {"--conn-pass-file", LOGIN_FILE},
            paramLabel = "FILE",
            order = 20,
            description = "Take the SSH password from this file or program.")
    private @Nullable String loginPasswordFile;

    @Option(
            names = {"-T", "--timeout"},
            paramLabel = "SECONDS",
            order = 20,
            description = "How long a host may take to answer; by default 10.")
    private @Nullable String timeout;

    @Option(
            names = "--ssh-common-args",
            paramLabel = "OPTIONS",
            preprocessor = AnyWord.class,
            order = 20,
            description = "Options as for ssh, such as '-J bastion'.")
    private @Nullable String commonArguments;

    @Option(
            names = "--ssh-extra-args",
            paramLabel = "OPTIONS",
            preprocessor = AnyWord.class,
            order = 20,
            description = "More of them.")
    private @Nullable String extraArguments;

    private boolean settingsAskLogin;
    private boolean settingsAskSudo;

    /** picocli would take a value such as {@code -o Port=22} for a flag of ours, unless a blank comes first. */
    static final class AnyWord implements IParameterPreprocessor {
        @Override
        public boolean preprocess(Stack<String> words, CommandSpec command, ArgSpec flag, Map<String, Object> info) {
            if (!words.isEmpty() && words.peek().startsWith("-")) {
                words.push(" " + words.pop());
            }
            return false;
        }
    }

    /** The values of each flag that was given, in a form that works from any folder. */
    Map<String, List<String>> remembered(Path folder) {
        Map<String, List<String>> flags = new LinkedHashMap<>();
        Map.of(
                        "--become-user",
                        Optional.ofNullable(becomeUser),
                        "--become-method",
                        Optional.ofNullable(becomeMethod),
                        "--timeout",
                        Optional.ofNullable(timeout),
                        "--ssh-common-args",
                        Optional.ofNullable(commonArguments),
                        "--ssh-extra-args",
                        Optional.ofNullable(extraArguments),
                        LOGIN_FILE,
                        file(LOGIN_FILE, loginPasswordFile, folder),
                        SUDO_FILE,
                        file(SUDO_FILE, sudoPasswordFile, folder))
                .forEach((flag, value) ->
                        value.filter(text -> !text.isEmpty()).ifPresent(text -> flags.put(flag, List.of(text))));
        if (askLoginPassword) {
            flags.put("--ask-pass", List.of());
        }
        if (askSudoPassword) {
            flags.put("--ask-become-pass", List.of());
        }
        return flags;
    }

    /** Each under the spelling that ranks lowest, so that a variable of any spelling wins. */
    Map<String, Object> variables() {
        if (askLoginPassword && loginPasswordFile != null) {
            throw new InputException("-k and " + LOGIN_FILE + " were both given", "leave one of them out");
        }
        if (askSudoPassword && sudoPasswordFile != null) {
            throw new InputException("-K and " + SUDO_FILE + " were both given", "leave one of them out");
        }
        if (timeout != null && !timeout.matches("[0-9]{1,5}")) {
            throw new InputException("--timeout cannot be \"" + timeout + "\"", "give a whole number of seconds");
        }
        Map<String, Object> variables = new LinkedHashMap<>();
        FlagValues.given("--become-user", becomeUser).ifPresent(user -> variables.put("ansible_become_user", user));
        FlagValues.given("--become-method", becomeMethod)
                .ifPresent(method -> variables.put("ansible_become_method", method));
        Optional.ofNullable(timeout).ifPresent(seconds -> variables.put("ansible_timeout", seconds));
        Optional.ofNullable(commonArguments).ifPresent(text -> variables.put("ansible_ssh_common_args", text.strip()));
        Optional.ofNullable(extraArguments).ifPresent(text -> variables.put("ansible_ssh_extra_args", text.strip()));
        return variables;
    }

    /** Takes up the wish of an ansible.cfg to be asked. */
    void follow(AnsibleConfig settings) {
        settingsAskLogin = settings.asksForLoginPassword();
        settingsAskSudo = settings.asksForSudoPassword();
    }

    boolean asksForPassword() {
        return asksLogin() || asksSudo();
    }

    private boolean asksLogin() {
        return askLoginPassword || (settingsAskLogin && loginPasswordFile == null);
    }

    private boolean asksSudo() {
        return askSudoPassword || (settingsAskSudo && sudoPasswordFile == null);
    }

    /** Asks for the passwords or reads their files, and returns them as variables. */
    Map<String, String> passwords(Console console, Path folder) {
        Optional<String> login = asksLogin()
                ? ask(console, "-k", "SSH password")
                : file(LOGIN_FILE, loginPasswordFile, folder).flatMap(name -> read(LOGIN_FILE, name, console, folder));
        boolean same = asksLogin() && login.isPresent();
        Optional<String> sudo = asksSudo()
                ? ask(console, "-K", same ? "sudo password (Enter for the same)" : "sudo password")
                        .or(() -> login.filter(unused -> same))
                : file(SUDO_FILE, sudoPasswordFile, folder).flatMap(name -> read(SUDO_FILE, name, console, folder));
        Map<String, String> variables = new LinkedHashMap<>();
        login.ifPresent(password -> variables.put("ansible_password", password));
        sudo.ifPresent(password -> variables.put("ansible_become_password", password));
        return variables;
    }

    private static Optional<String> file(String flag, @Nullable String name, Path folder) {
        return FlagValues.given(flag, name)
                .map(given -> given.equals("-")
                        ? given
                        : UserPaths.resolve(folder.toAbsolutePath(), given).toString());
    }

    private static Optional<String> read(String flag, String name, Console console, Path folder) {
        return name.equals("-")
                ? ask(console, flag, "password for " + flag)
                : Optional.of(
                        new String(new Passwords(console, folder).inFile(Path.of(name), Optional.empty()), UTF_8));
    }

    /** Empty if the answer is. */
    private static Optional<String> ask(Console console, String flag, String question) {
        try {
            String password = console.askSecret(question + ": ")
                    .orElseThrow(() -> new InputException(
                            flag + " got no password", "type it, or give it as a line on standard input"));
            return Optional.of(password).filter(text -> !text.isEmpty());
        } catch (IOException e) {
            throw new InputException(
                    "the password for " + flag + " could not be read: " + e.getMessage(),
                    "give it as a line on standard input");
        }
    }
}
