package org.woolyprovision.core.file;

import java.util.Optional;
import org.woolyprovision.engine.plan.HostPath;

/** A path argument that results repeat as it was written, doubled and final slashes included. It may be empty. */
public record WrittenPath(Optional<HostPath> place, String written) {
    static WrittenPath parse(String text) {
        return new WrittenPath(
                Optional.of(text).filter(given -> !given.isEmpty()).map(HostPath::new), text);
    }

    /** For the constructor of arguments in which an empty path means nothing. */
    void requireNamed(String argument) {
        if (place.isEmpty()) {
            throw new IllegalArgumentException('"' + argument + "\" is empty; look for an empty variable in it");
        }
    }

    public HostPath path() {
        return place.orElseThrow();
    }

    boolean endsInSlash() {
        return written.endsWith("/");
    }

    /** As written, but for {@code ~} and variables, which are filled in. */
    public String shown() {
        return place.filter(path -> !path.equals(new HostPath(written)))
                .map(path -> path + (endsInSlash() ? "/" : ""))
                .orElse(written);
    }

    /** How a result shows {@code name} in this folder. */
    String shown(String name) {
        return shown() + (endsInSlash() ? "" : "/") + name;
    }

    /** How a result shows {@code actual}, which is this path or one that it has led to. */
    String shownFor(HostPath actual) {
        return actual.equals(path()) ? shown() : actual.text();
    }
}
