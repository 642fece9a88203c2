package org.woolyprovision.engine.playbook;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
 * @param roleDefaults of all roles that the play lists or imports, later over earlier
 * @param variables {@code vars}, then the import's {@code vars}, then {@code vars_files}, later over earlier
 * @param roleVariables the {@code vars} folders of all roles that the play lists or imports
 * @param sections {@code pre_tasks}; roles and {@code tasks}; {@code post_tasks}. Handlers run after each. Where facts
 *     are gathered, the first section starts with a {@code setup} task tagged {@code always}.
 * @param handlers in the order in which they run: the roles', then the play's
 * @param maxFailPercentage raw
 */
public record Play(
        Object name,
        Object hosts,
        SourceRange source,
        Path folder,
        boolean bundled,
        Map<String, @Nullable Object> roleDefaults,
        Map<String, @Nullable Object> variables,
        Map<String, @Nullable Object> roleVariables,
        List<List<Step>> sections,
        List<Handler> handlers,
        Optional<Object> maxFailPercentage) {}
