package org.woolyprovision.engine.playbook;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.SourceRange;

/**
 * One play. Its own keywords and tags, and those of the import that brought it, are already in every step's {@link
 * Keywords}.
 *
 * @param name raw; the host pattern's text where the play has no name
 * @param hosts raw: a pattern, or a list of them
 * @param folder that of the file which holds the play
 * @param bundled whether it comes with the program
 * @param variables {@code vars}, then the import's {@code vars}, then {@code vars_files}, later over earlier
 * @param variableFiles the rest of {@code vars_files}, from the first whose name is a template
 * @param sections {@code pre_tasks}; roles and {@code tasks}; {@code post_tasks}. Handlers run after each. Where facts
 *     are gathered, the first section starts with a {@code setup} task.
 * @param handlers in the order in which they run: the listed roles', the play's, then those of other roles
 */
public record Play(
        Object name,
        Object hosts,
        SourceRange source,
        Path folder,
        boolean bundled,
        PlayRoles roles,
        Map<String, @Nullable Object> variables,
        List<VariablesFile> variableFiles,
        List<List<Step>> sections,
        List<Handler> handlers,
        Pacing pacing,
        List<String> warnings) {

    /** A play for all hosts that has only variables. */
    public static Play of(Path folder, Map<String, @Nullable Object> variables, List<VariablesFile> variableFiles) {
        return new Play(
                "",
                "all",
                new SourceRange("", 1, 1, 0, ""),
                folder,
                false,
                PlayRoles.NONE,
                variables,
                variableFiles,
                List.of(),
                List.of(),
                Pacing.USUAL,
                List.of());
    }

    /** The same play with more roles, and with these handlers in place of its own. */
    public Play with(PlayRoles more, List<Handler> all) {
        return new Play(
                name,
                hosts,
                source,
                folder,
                bundled,
                roles.plus(more),
                variables,
                variableFiles,
                sections,
                all,
                pacing,
                warnings);
    }
}
