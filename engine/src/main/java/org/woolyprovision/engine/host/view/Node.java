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
public record Node(FileState state, Optional<String> checksum, Optional<Content> planned, Optional<String> problem) {
    public static final Node ABSENT = of(FileState.ABSENT);

    public static Node of(FileState state) {
        return new Node(state, Optional.empty(), Optional.empty(), Optional.empty());
    }

    static Node unreadable(String reason) {
        return new Node(FileState.ABSENT, Optional.empty(), Optional.empty(), Optional.of(reason));
    }

    public Node holding(Content content) {
        return new Node(state, Optional.of(content.sha256()), Optional.of(content), problem);
    }

    public Node withState(FileState other) {
        return new Node(other, checksum, planned, problem);
    }

    Node withChecksum(String sha256) {
        return new Node(state, Optional.of(sha256), planned, problem);
    }

    public boolean is(FileState.Kind kind) {
        return state.kind() == kind;
    }
}
