package org.woolyprovision.engine.host.view;

import java.util.Optional;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.FileState;

/**
 * What is known of one absolute path that has no link in its folders.
 *
 * @param planned the content that a dry run has given it
 * @param problem why it cannot be looked at
 */
public record PathNode(
        FileState state, Optional<String> checksum, Optional<Content> planned, Optional<String> problem) {
    public static final PathNode ABSENT = of(FileState.ABSENT);

    public static PathNode of(FileState state) {
        return new PathNode(state, Optional.empty(), Optional.empty(), Optional.empty());
    }

    static PathNode unreadable(String reason) {
        return new PathNode(FileState.ABSENT, Optional.empty(), Optional.empty(), Optional.of(reason));
    }

    public PathNode holding(Content content) {
        return new PathNode(state, Optional.of(content.sha256()), Optional.of(content), problem);
    }

    public PathNode withState(FileState other) {
        return new PathNode(other, checksum, planned, problem);
    }

    PathNode withChecksum(String sha256) {
        return new PathNode(state, Optional.of(sha256), planned, problem);
    }

    public boolean is(FileState.Kind kind) {
        return state.kind() == kind;
    }
}
