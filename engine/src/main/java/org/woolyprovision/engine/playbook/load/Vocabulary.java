package org.woolyprovision.engine.playbook.load;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.expression.LookupKind;
import org.woolyprovision.engine.yaml.YamlNode;

/** The words that Ansible allows in each place, and which of them we have. */
@SuppressWarnings("ImmutableEnumChecker") // The sets are unmodifiable.
enum Vocabulary {
    PLAY(
            "a play",
            "name hosts vars vars_files gather_facts pre_tasks roles tasks post_tasks handlers max_fail_percentage strategy tags"
                    + " serial order force_handlers gather_subset gather_timeout fact_path",
            true,
            "vars_prompt user"),
    PLAYBOOK_IMPORT("import_playbook", "name vars tags when", false, ""),
    ROLE("a role's entry", "role name vars tags when delegate_to delegate_facts", true, ""),
    ROLE_META("a role's meta file", "dependencies allow_duplicates galaxy_info argument_specs collections", false, ""),
    BLOCK("a block", "name block rescue always vars tags when delegate_to delegate_facts notify", true, ""),
    TASK("a task", Words.TASK, true, Words.TASK_LACKING),
    HANDLER("a handler", Words.TASK + " listen", true, Words.TASK_LACKING),
    IMPORT("an import", "name args vars tags when delegate_to delegate_facts notify", true, ""),
    INCLUDE(
            "an include",
            "name args vars tags when collections ignore_errors no_log register run_once timeout" + Words.LOOPS,
            false,
            ""),
    APPLY("\"apply\"", "vars tags when delegate_to delegate_facts notify", true, ""),
    META("a meta task", "name vars tags when delegate_to changed_when failed_when", true, ""),
    LOOP_CONTROL("loop_control", "loop_var index_var label pause extended extended_allitems break_when", false, "");

    private final String place;
    private final Set<String> supported;
    private final Set<String> lacking;

    Vocabulary(String place, String supported, boolean takesSettings, String lacking) {
        this.place = place;
        this.supported = Words.of(supported + (takesSettings ? " " + Words.SETTINGS : ""));
        this.lacking = Words.of(lacking + " " + Words.LACKING_EVERYWHERE);
    }

    Set<String> supported() {
        return supported;
    }

    /** Whether Ansible would take the word for a keyword here, and so not for a module or a role's parameter. */
    boolean isKeyword(String word) {
        return supported.contains(word)
                || lacking.contains(word)
                || (supported.contains("loop") && word.startsWith("with_"));
    }

    /** Why a word that is not supported here is refused. */
    Diagnostic refuse(YamlNode.Entry entry) {
        String word = entry.key();
        if (isKeyword(word)) {
            String remedy = word.startsWith("with_")
                    ? "use \"loop\" with a filter; docs/lookups.md lists the with_ loops"
                    : "remove it";
            return Diagnostic.of("the keyword \"" + word + "\" is not supported on " + place)
                    .at(entry.keyRange())
                    .withRemedy(Words.INSTEAD.getOrDefault(word, remedy));
        }
        if (HANDLER.isKeyword(word) || PLAY.isKeyword(word) || BLOCK.isKeyword(word)) {
            return Diagnostic.of("\"" + word + "\" cannot be used on " + place)
                    .at(entry.keyRange())
                    .withRemedy(elsewhere(word));
        }
        return Diagnostic.of("unknown keyword \"" + word + "\" on " + place)
                .at(entry.keyRange())
                .suggesting(word, supported, "the keywords here are " + String.join(", ", supported));
    }

    private String elsewhere(String word) {
        if (this == INCLUDE && APPLY.supported.contains(word)) {
            return "put it under the include's \"apply:\", or use an import";
        }
        if (this == IMPORT && INCLUDE.isKeyword(word)) {
            return "use include_tasks or include_role to loop";
        }
        return "it belongs on "
                + Stream.of(TASK, BLOCK, PLAY, HANDLER)
                        .filter(other -> other.isKeyword(word))
                        .findFirst()
                        .orElseThrow()
                        .place
                + "; check its indentation";
    }

    /** An enum's constants cannot use its own static fields. */
    private static final class Words {
        static final String SETTINGS = "any_errors_fatal become become_method become_user check_mode connection diff"
                + " environment ignore_errors ignore_unreachable no_log remote_user run_once"
                + " become_exe become_flags collections module_defaults port throttle timeout";
        static final String LOOPS = Arrays.stream(LookupKind.values())
                .map(kind -> " with_" + kind.word())
                .collect(Collectors.joining("", " loop loop_control", ""));
        static final String TASK = "name args vars tags when delegate_to register notify changed_when failed_when"
                + " action local_action until retries delay delegate_facts" + LOOPS;
        static final String TASK_LACKING = "async poll";
        static final String LACKING_EVERYWHERE = "debugger";
        static final Map<String, String> INSTEAD = Map.of(
                "async", "remove it, and limit the task with \"timeout\"; to start a daemon, use a systemd unit",
                "poll", "remove it with \"async\", and wait with \"until\" or wait_for",
                "debugger", "remove it, and show values with the debug module",
                "user", "write \"remote_user\"",
                "vars_prompt", "pass the values with -e");

        static Set<String> of(String words) {
            return Collections.unmodifiableSet(
                    new TreeSet<>(List.of(words.strip().split(" "))));
        }
    }
}
