package org.woolyprovision.engine.saved;

import java.util.Set;
import org.woolyprovision.engine.playbook.Keywords.Setting;
import org.woolyprovision.engine.playbook.Task;

/** What may be assumed of a task without asking its module. */
final class Traits {
    private static final Set<String> READERS =
            Set.of("assert", "debug", "fail", "owe", "ping", "set_fact", "setup", "slurp", "stat", "wait_for");
    private static final Set<String> FILE_WRITERS = Set.of("blockinfile", "copy", "file", "lineinfile", "template");

    private Traits() {}

    static boolean onlyReads(Task task) {
        return READERS.contains(task.call().module());
    }

    static boolean writesItsPaths(Task task) {
        return FILE_WRITERS.contains(task.call().module());
    }

    static boolean runsInADryRun(Task task) {
        return Boolean.FALSE.equals(task.keywords().settings().get(Setting.CHECK_MODE));
    }
}
