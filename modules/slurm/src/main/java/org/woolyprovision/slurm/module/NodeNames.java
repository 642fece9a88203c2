package org.woolyprovision.slurm.module;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.slurm.hostlist.Hostlist;

/** An argument that is a hostlist, or a list of names and hostlists. */
public record NodeNames(Set<String> names) {

    public static NodeNames from(@Nullable Object value) {
        try {
            return new NodeNames(new LinkedHashSet<>(
                    Hostlist.expand(String.join(",", Items.from(value).list()))));
        } catch (InputException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }
}
