package org.woolyprovision.engine.run;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;

/** A host of which nothing is known. A module that reads it stops there, with its arguments already checked. */
record OfflineView(String name) implements HostView {

    @Override
    public FileState stat(HostPath path) {
        throw unknown();
    }

    @Override
    public HostPath resolve(HostPath path) {
        throw unknown();
    }

    @Override
    public Optional<String> checksum(HostPath path) {
        throw unknown();
    }

    @Override
    public Optional<Content> content(HostPath path) {
        throw unknown();
    }

    @Override
    public List<String> list(HostPath directory) {
        throw unknown();
    }

    @Override
    public <T> T read(Fact<T> fact) {
        throw unknown();
    }

    static UnknownValueException unknown() {
        return new UnknownValueException("no host has been asked");
    }
}
