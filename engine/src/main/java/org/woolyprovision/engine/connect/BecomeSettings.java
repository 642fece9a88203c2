package org.woolyprovision.engine.connect;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.transport.Become;

/** Reads the variables of Ansible's sudo plugin. An {@code ansible_sudo_*} spelling goes before the general one. */
public final class BecomeSettings {
    private BecomeSettings() {}

    /** For a task that has {@code become} on. */
    public static Become read(Function<String, Optional<Object>> variable) {
        HostVariables variables = new HostVariables(variable);
        String method =
                variables.find("ansible_become_method").map(Setting::value).orElse("sudo");
        if (!method.matches("(ansible\\.(builtin|legacy)\\.)?sudo")) {
            throw new InputException(
                    "ansible_become_method \"" + method + "\" is not supported", "use sudo, or log in as root");
        }
        boolean noFlags = variable.apply("ansible_become_flags").equals(Optional.of(""));
        Become.Sudo sudo = new Become.Sudo(
                variables
                        .find("ansible_sudo_exe", "ansible_become_exe")
                        .map(Setting::split)
                        .filter(words -> !words.isEmpty())
                        .orElse(Become.Sudo.USUAL.program()),
                variables
                        .find("ansible_sudo_flags", "ansible_become_flags")
                        .map(Setting::split)
                        .orElse(noFlags ? List.of() : Become.Sudo.USUAL.flags()),
                variables.find("ansible_sudo_chdir").map(Setting::value));
        return new Become(
                variables
                        .find("ansible_sudo_user", "ansible_become_user")
                        .map(Setting::value)
                        .orElse("root"),
                variables
                        .find("ansible_sudo_pass", "ansible_become_pass", "ansible_become_password")
                        .map(Setting::value),
                sudo);
    }
}
