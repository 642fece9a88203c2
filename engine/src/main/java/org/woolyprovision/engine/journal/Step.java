package org.woolyprovision.engine.journal;

import java.util.Optional;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.HostPath;

/** What a journal entry is about. */
public sealed interface Step {

    /**
     * A change to what is at an absolute path with no link in its folders.
     *
     * @param saved whether the journal holds a copy of what was there, with all its attributes
     */
    record OnPath(HostPath path, PathState before, PathState after, boolean saved) implements Step {}

    /** A command. For a secret one, neither its description nor its undo is kept. */
    record Ran(String description, Optional<Command> undo) implements Step {}
}
