package org.woolyprovision.engine.playbook;

import org.woolyprovision.engine.diagnostic.SourceRange;

/** A {@code meta} task. */
public record Meta(Action action, SourceRange source, Keywords keywords) implements Step {

    public enum Action {
        FLUSH_HANDLERS,
        END_HOST,
        END_PLAY,
        END_BATCH,
        END_ROLE,
        CLEAR_FACTS,
        CLEAR_HOST_ERRORS,
        RESET_CONNECTION,
        NOOP
    }
}
