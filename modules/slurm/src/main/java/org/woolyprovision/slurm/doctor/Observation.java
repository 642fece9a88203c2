package org.woolyprovision.slurm.doctor;

import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import org.woolyprovision.slurm.syntax.Statement;

/**
 * One case of what a rule looks for.
 *
 * @param nodes Slurm's names, or a host's name in the inventory where it is no node
 * @param doubt why it may not be so, which makes an error a warning; empty if it is certain
 */
public record Observation(String summary, Optional<Place> place, Set<String> nodes, Fix fix, String doubt) {

    public static Observation of(String summary, Fix fix) {
        return new Observation(summary, Optional.empty(), Set.of(), fix, "");
    }

    public Observation at(Place where) {
        return new Observation(summary, Optional.of(where), nodes, fix, doubt);
    }

    public Observation at(Optional<Statement> line) {
        return line.map(statement -> at(Place.of(statement))).orElse(this);
    }

    public Observation on(Collection<String> names) {
        return new Observation(summary, place, Set.copyOf(names), fix, doubt);
    }

    public Observation on(String name) {
        return on(Set.of(name));
    }

    public Observation unless(String why) {
        return new Observation(summary, place, nodes, fix, doubt.isEmpty() ? why : doubt);
    }
}
