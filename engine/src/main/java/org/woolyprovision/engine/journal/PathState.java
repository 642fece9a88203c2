package org.woolyprovision.engine.journal;

import java.util.Locale;
import java.util.Optional;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.FileState;

/**
 * What is at a path before or after a change.
 *
 * @param owner the user's number
 * @param group the group's number
 * @param checksum the SHA-256 of a file that is written or replaced
 */
public record PathState(
        FileState.Kind kind, FileMode mode, long owner, long group, String linkTarget, Optional<String> checksum) {

    public static PathState of(FileState state, Optional<String> checksum) {
        return new PathState(
                state.kind(), state.mode(), state.owner().id(), state.group().id(), state.linkTarget(), checksum);
    }

    Json toJson() {
        Json json = new Json().with("kind", kind.name().toLowerCase(Locale.ROOT));
        if (kind != FileState.Kind.ABSENT) {
            json.with("mode", mode.toString()).with("owner", owner).with("group", group);
        }
        if (kind == FileState.Kind.LINK) {
            json.with("target", linkTarget);
        }
        checksum.ifPresent(sha256 -> json.with("sha256", sha256));
        return json;
    }

    static PathState from(Json json) {
        FileState.Kind kind = FileState.Kind.valueOf(json.text("kind").toUpperCase(Locale.ROOT));
        if (kind == FileState.Kind.ABSENT) {
            return of(FileState.ABSENT, Optional.empty());
        }
        return new PathState(
                kind,
                FileMode.parse(json.text("mode")),
                json.number("owner"),
                json.number("group"),
                kind == FileState.Kind.LINK ? json.text("target") : "",
                json.optional("sha256", String.class));
    }
}
