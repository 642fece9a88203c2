package org.woolyprovision.engine.journal;

import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;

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

    /** Whether {@code path} has this kind, content and attributes now. */
    public boolean describes(HostPath path, HostView host) {
        FileState now = host.stat(path);
        return sameBody(now, () -> host.checksum(path)) && (!now.exists() || sameAttributes(now));
    }

    /** Whether the kind, the link's target and the content are the same. Content that was not recorded counts as such. */
    public boolean sameBody(FileState other, Supplier<Optional<String>> itsChecksum) {
        return kind == other.kind()
                && linkTarget.equals(other.linkTarget())
                && (checksum.isEmpty() || checksum.equals(itsChecksum.get()));
    }

    public boolean sameAttributes(FileState other) {
        return mode.equals(other.mode())
                && owner == other.owner().id()
                && group == other.group().id();
    }

    StoredJson toJson() {
        StoredJson json = new StoredJson().with("kind", kind.name().toLowerCase(Locale.ROOT));
        if (kind != FileState.Kind.ABSENT) {
            json.with("mode", mode.toString()).with("owner", owner).with("group", group);
        }
        if (kind == FileState.Kind.LINK) {
            json.with("target", linkTarget);
        }
        checksum.ifPresent(sha256 -> json.with("sha256", sha256));
        return json;
    }

    static PathState from(StoredJson json) {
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
