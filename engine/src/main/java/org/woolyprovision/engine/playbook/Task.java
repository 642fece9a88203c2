package org.woolyprovision.engine.playbook;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Expression;
import org.woolyprovision.engine.module.ModuleCall;
import org.woolyprovision.engine.module.SearchPath;

/**
 * One call of a module.
 *
 * @param name raw; the module's name where the task has none
 * @param notifies raw handler names or topics
 * @param changedWhen all must hold; empty where not given, as is {@code failedWhen}
 */
public record Task(
        Object name,
        SourceRange source,
        ModuleCall call,
        SearchPath searchPath,
        Keywords keywords,
        Optional<Loop> loop,
        Optional<String> register,
        List<Object> notifies,
        List<Expression> changedWhen,
        List<Expression> failedWhen,
        Retry retry)
        implements Step {

    /** Among the variables of a play's gathering of facts, where hosts that have facts pass it by. */
    public static final String ONLY_WITHOUT_FACTS = "provision_only_without_facts";
}
