package org.woolyprovision.differential;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Holds a run of ours against Ansible's. */
record Comparison(Case subject) {
    /** Times, Ansible's own bookkeeping, and wording. */
    private static final Set<String> NEVER_COMPARED = Set.of(
            "invocation",
            "diff",
            "start",
            "end",
            "delta",
            "elapsed",
            "exception",
            "warnings",
            "deprecations",
            "skip_reason",
            "false_condition",
            "atime",
            "mtime",
            "ctime",
            "inode",
            "dev");

    void check(Trace ansible, Trace ours) {
        String outputs = "Ansible:\n" + ansible.output() + "\nWe:\n" + ours.output();
        if (!subject.refusal().isEmpty()) {
            assertThat(List.of(ansible.passed(), ours.passed()))
                    .as("%s", outputs)
                    .containsOnly(false);
            assertThat(ours.output()).contains(subject.refusal());
            return;
        }
        assertThat(ansible.steps()).as("the case runs no task\n%s", outputs).isNotEmpty();
        assertThat(String.join("\n", ours.steps())).as("%s", outputs).isEqualTo(String.join("\n", ansible.steps()));
        assertThat(ours.passed()).as("%s", outputs).isEqualTo(ansible.passed());
        List<String> differences = new ArrayList<>();
        ansible.registered()
                .forEach((host, values) ->
                        compare(host, values, ours.registered().getOrDefault(host, values.path("")), differences));
        assertThat(differences).as("registered values").isEmpty();
    }

    /** A result of ours may have more keys than Ansible's. Any other mapping must have the same. */
    private void compare(String path, JsonNode theirs, JsonNode ours, List<String> differences) {
        if (theirs.isObject() && ours.isObject()) {
            boolean isResult = theirs.has("changed") || theirs.has("failed") || theirs.has("isdir");
            theirs.fieldNames().forEachRemaining(key -> {
                boolean wording = key.equals("msg")
                        && (theirs.path("failed").asBoolean()
                                || theirs.path("skipped").asBoolean()
                                || theirs.has("results"));
                if (!(isResult && (wording || NEVER_COMPARED.contains(key)))
                        && !subject.ignoredKeys().contains(key)) {
                    compare(path + "." + key, theirs.get(key), ours.path(key), differences);
                }
            });
            ours.fieldNames().forEachRemaining(key -> {
                if (!isResult && !theirs.has(key) && !subject.ignoredKeys().contains(key)) {
                    differences.add(path + "." + key + ": only we have it");
                }
            });
        } else if (theirs.isArray() && ours.isArray() && theirs.size() == ours.size()) {
            for (int i = 0; i < theirs.size(); i++) {
                compare(path + "[" + i + "]", theirs.get(i), ours.get(i), differences);
            }
        } else if (!theirs.equals(ours)) {
            differences.add(
                    path + ": Ansible has " + theirs + ", we have " + (ours.isMissingNode() ? "nothing" : ours));
        }
    }
}
