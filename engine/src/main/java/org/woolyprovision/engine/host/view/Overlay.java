package org.woolyprovision.engine.host.view;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;

/** The changes that a dry run has planned on one machine. Paths are absolute, with no link in their folders. */
public final class Overlay {
    private final NavigableMap<String, Layer> layers = new TreeMap<>();
    private final Map<Fact<?>, Object> facts = new HashMap<>();
    private boolean skippedACommand;
    private boolean provisional;

    private sealed interface Layer {}

    /** @param opaque whether what the host has below the path is gone */
    private record Planned(PathNode node, boolean opaque) implements Layer {}

    private record Unknown() implements Layer {}

    synchronized Overlay copy() {
        Overlay copy = new Overlay();
        copy.layers.putAll(layers);
        copy.facts.putAll(facts);
        copy.skippedACommand = skippedACommand;
        copy.provisional = provisional;
        return copy;
    }

    /** Puts something new at {@code path}, with nothing below it. */
    public synchronized void replace(HostPath path, PathNode node) {
        Subtrees.remove(layers, path);
        layers.put(path.text(), new Planned(node, true));
    }

    /** Changes the attributes of what is at {@code path}. */
    public synchronized void amend(HostPath path, PathNode node) {
        boolean opaque = layers.get(path.text()) instanceof Planned planned && planned.opaque();
        layers.put(path.text(), new Planned(node, opaque));
    }

    /** A command that was not run would have changed {@code path}, and so anything below it. */
    public synchronized void obscure(HostPath path) {
        Subtrees.remove(layers, path);
        layers.put(path.text(), new Unknown());
    }

    /** The path has really been changed, so the host has the last word on it. */
    public synchronized void withdraw(HostPath path) {
        layers.remove(path.text());
    }

    public synchronized void skip(Change.RunCommand command) {
        facts.putAll(command.sets());
        skippedACommand |= command.effect() != Change.Effect.NONE;
        provisional |= command.effect() == Change.Effect.UNDECLARED || command.effect() == Change.Effect.UNCHECKED;
    }

    /** Whether a command that changes something has been planned; it might, for one, add an account. */
    public synchronized boolean skippedACommand() {
        return skippedACommand;
    }

    /** Whether a command that may do anything has been planned. */
    public synchronized boolean isProvisional() {
        return provisional;
    }

    synchronized Optional<Object> fact(Fact<?> fact) {
        return Optional.ofNullable(facts.get(fact));
    }

    synchronized boolean isEmpty() {
        return layers.isEmpty();
    }

    /** Empty where the host decides. */
    synchronized Optional<PathNode> node(HostPath path) {
        Layer layer = layers.get(path.text());
        if (layer instanceof Unknown) {
            throw unknown(path.text());
        }
        if (layer instanceof Planned planned) {
            return Optional.of(planned.node());
        }
        return hidesBelow(path) ? Optional.of(PathNode.ABSENT) : Optional.empty();
    }

    /** A command that makes a path may make its folders too, so one that is absent now may not be then. */
    synchronized void requireStaysAbsent(HostPath path) {
        Subtrees.below(layers, path).forEach((inner, layer) -> {
            if (layer instanceof Unknown) {
                throw unknown(inner);
            }
        });
    }

    synchronized boolean hidesBelow(HostPath path) {
        return !layers.isEmpty()
                && ((layers.get(path.text()) instanceof Planned planned && planned.opaque())
                        || path.parent().filter(this::hidesBelow).isPresent());
    }

    /** The names that the plan has put in, or taken from, {@code folder} or a folder in it. */
    synchronized Set<String> namesBelow(HostPath folder) {
        int start = folder.equals(Subtrees.ROOT) ? 1 : folder.text().length() + 1;
        return Subtrees.below(layers, folder).keySet().stream()
                .map(path -> path.substring(start).split("/", 2)[0])
                .collect(Collectors.toSet());
    }

    private static UnknownValueException unknown(String path) {
        return new UnknownValueException(path + " is changed by a command that a dry run does not run");
    }
}
