package org.woolyprovision.engine.run;

import java.util.List;
import java.util.Map;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Lookahead;

/**
 * A view that answers for files in its own way, and leaves all else to another. {@code follow} and {@code entries} go through
 * its own answers.
 */
public interface ForwardingView extends HostView {
    HostView real();

    @Override
    default String name() {
        return real().name();
    }

    @Override
    default Map<String, String> environment() {
        return real().environment();
    }

    @Override
    default FileState stat(HostPath path) {
        return real().stat(path);
    }

    @Override
    default HostPath resolve(HostPath path) {
        return real().resolve(path);
    }

    @Override
    default List<String> list(HostPath directory) {
        return real().list(directory);
    }

    @Override
    default <T> T read(Fact<T> fact) {
        return real().read(fact);
    }

    @Override
    default <T> T readRecent(Fact<T> fact) {
        return real().readRecent(fact);
    }

    @Override
    default void lookAhead(Lookahead reads) {
        real().lookAhead(reads);
    }
}
