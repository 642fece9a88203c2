package org.woolyprovision.engine.run;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.lookup.Foresight;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Task;

/** What may be assumed of Ansible's modules where they cannot be asked for their plan. */
public final class ModuleTraits {
    private static final Set<String> COMMANDS = Set.of("command", "shell");
    private static final Set<String> READERS = Set.of(
            "assert",
            "debug",
            "fail",
            "find",
            "getent",
            "owe",
            "include_vars",
            "package_facts",
            "pause",
            "ping",
            "read_ahead",
            "service_facts",
            "set_fact",
            "setup",
            "slurp",
            "stat",
            "validate_argument_spec",
            "wait_for");
    private static final Set<String> FILE_WRITERS =
            Set.of("blockinfile", "copy", "file", "get_url", "lineinfile", "replace", "template", "unarchive");

    private static final Set<String> CONTENT_READERS = Set.of("blockinfile", "lineinfile", "replace", "slurp");

    private ModuleTraits() {}

    /** What Ansible reports under {@code check_mode: true} of a task whose commands were left out. */
    static Result checked(Task task, Outcome outcome, boolean unchecked) {
        Result result = outcome.known();
        if (runsACommand(task)) {
            result = outcome.conclude(List.of(CommandResult.of(0, "", "")))
                    .with("msg", "Command would have run if not in check mode");
        }
        return unchecked || task.call().module().equals("wait_for") ? result.with("skipped", true) : result;
    }

    static boolean runsACommand(Task task) {
        return COMMANDS.contains(task.call().module());
    }

    static boolean runsOnce(Task task) {
        return task.call().module().equals("pause");
    }

    static boolean fetches(Task task) {
        return task.call().module().equals("fetch");
    }

    public static boolean onlyReads(Task task) {
        return READERS.contains(task.call().module());
    }

    public static boolean writesItsPaths(Task task) {
        return FILE_WRITERS.contains(task.call().module());
    }

    static boolean readsItsFiles(Task task) {
        return CONTENT_READERS.contains(task.call().module());
    }

    static boolean gathersFacts(Task task) {
        return Set.of("setup", "getent", "package_facts", "service_facts")
                .contains(task.call().module());
    }

    public static boolean runsInADryRun(Task task) {
        return Boolean.FALSE.equals(task.keywords().settings().get(Keywords.Setting.CHECK_MODE));
    }

    static boolean neverChanges(Task task) {
        return task.changedWhen().stream()
                .anyMatch(condition -> condition.source().strip().equalsIgnoreCase("false"));
    }

    /** Whether a dry run and a real one take different ways here. */
    public static boolean asksForCheckMode(Task task) {
        return task.keywords().when().stream()
                .anyMatch(condition -> condition.source().contains("ansible_check_mode"));
    }

    /** The variables that a task which cannot be planned may set. A file of variables can be read all the same. */
    static Predicate<String> maySet(Task task, Scope scope, boolean hasItsItem) {
        if (task.call().module().equals("include_vars") && hasItsItem) {
            try {
                return Foresight.during(
                                () -> task.call().bind(scope, task.searchPath()).plan(new OfflineView("")))
                        .known()
                        .variables()
                        .keySet()::contains;
            } catch (InputException | UnknownValueException e) {
                return task.call()::maySet;
            }
        }
        return task.call()::maySet;
    }
}
