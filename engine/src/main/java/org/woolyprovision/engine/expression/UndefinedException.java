package org.woolyprovision.engine.expression;

import java.util.Collection;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;

/** A template needs a variable, key or item that does not exist. {@code default} and {@code is defined} catch it. */
public final class UndefinedException extends InputException {
    private static final Pattern ONLY_IN_ANSIBLE = Pattern.compile(
            "role_uuid|ansible_(config_file|device_links|devices|lvm|playbook_python|python|python_version)");

    public UndefinedException(Diagnostic diagnostic) {
        super(diagnostic);
    }

    /** For a variable that is not among {@code known}. */
    public static UndefinedException variable(String name, Collection<String> known) {
        if (ONLY_IN_ANSIBLE.matcher(name).matches()) {
            return new UndefinedException(
                    Diagnostic.of("undefined variable \"" + name + "\": Ansible sets it, and we do not")
                            .withRemedy(
                                    "set it yourself, or register what a command prints; docs/running.md lists the variables that are set"));
        }
        return new UndefinedException(Diagnostic.of("undefined variable \"" + name + "\"")
                .suggesting(
                        name,
                        known,
                        "define it in group_vars, host_vars or the play's vars, or pass -e " + name + "=VALUE"));
    }

    /** The same problem, with a place unless it has one already. */
    public UndefinedException orAt(SourceRange range) {
        return new UndefinedException(diagnostics().get(0).orAt(range));
    }
}
