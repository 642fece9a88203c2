package org.woolyprovision.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.saved.SavedPlan;

/** Joins the flags that a saved plan remembers with those given beside {@code --plan}. */
final class RememberedFlags {
    /** They change how the hosts are reached and not what is done there, so a colleague may bring their own. */
    private static final Set<String> FREE = Set.of(
            "--forks",
            "--private-key",
            "--ask-become-pass",
            "--ask-pass",
            "--become-password-file",
            "--connection-password-file",
            "--timeout",
            "--ssh-common-args",
            "--ssh-extra-args",
            VaultFlags.ID,
            VaultFlags.FILE,
            VaultFlags.ASK);

    private static final Map<String, String> INSTEAD_OF = Map.of(
            "--ask-pass", "--connection-password-file",
            "--connection-password-file", "--ask-pass",
            "--ask-become-pass", "--become-password-file",
            "--become-password-file", "--ask-become-pass");

    private static final String REMEDY = "leave it out, since the plan remembers its flags; or make a new plan with it";

    private RememberedFlags() {}

    static RunFlags join(SavedPlan plan, RunFlags given, Path folder) {
        Map<String, List<String>> flags = new TreeMap<>(plan.flags());
        if (!given.hosts().vault().remembered(folder).isEmpty()) {
            flags.keySet().removeAll(Set.of(VaultFlags.ID, VaultFlags.FILE, VaultFlags.ASK));
        }
        Diagnostics conflicts = new Diagnostics();
        given.remembered(folder).forEach((flag, values) -> {
            List<String> planned = plan.flags().get(flag);
            if (FREE.contains(flag) || (planned == null && flag.equals("--user"))) {
                flags.remove(INSTEAD_OF.getOrDefault(flag, flag));
                flags.put(flag, values);
            } else if (planned == null) {
                conflicts.add(Diagnostic.of("the plan was made without " + flag).withRemedy(REMEDY));
            } else if (!plain(flag, planned).equals(plain(flag, values))) {
                conflicts.add(Diagnostic.of("the plan was made with " + flag + " " + String.join(" ", planned)
                                + ", not " + String.join(" ", values))
                        .withRemedy(REMEDY));
            }
        });
        List<String> variables = given.hosts().extraVariables(folder);
        if (!variables.isEmpty() && !variables.equals(plan.extraVariables())) {
            conflicts.add(
                    Diagnostic.of("-e is not as it was when the plan was made").withRemedy(REMEDY));
        }
        conflicts.throwIfAny();
        return RunFlags.recall(flags, plan.extraVariables());
    }

    private static List<String> plain(String flag, List<String> values) {
        boolean paths = flag.equals(RunFlags.PLAYBOOK) || flag.equals("--inventory");
        return values.stream()
                .map(value -> paths ? Path.of(value).normalize().toString() : value)
                .toList();
    }
}
