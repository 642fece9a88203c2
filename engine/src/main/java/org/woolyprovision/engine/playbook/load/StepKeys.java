package org.woolyprovision.engine.playbook.load;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.yaml.YamlNode;
import org.woolyprovision.engine.yaml.YamlNode.Entry;
import org.woolyprovision.engine.yaml.YamlNode.Mapping;

/** The keys of a play, task or block. A fault in one is recorded, and the others are still read. */
record StepKeys(Mapping mapping, Diagnostics problems) {

    SourceRange range() {
        return mapping.range();
    }

    boolean has(String key) {
        return mapping.entry(key).isPresent();
    }

    /** Empty where the key is missing, null or faulty. */
    <T> Optional<T> read(String key, Function<YamlNode, T> reader) {
        return mapping.get(key).flatMap(value -> problems.attempt(() -> reader.apply(value)));
    }

    /** Reads a key that takes one value or a list of them. */
    <T> List<T> readEach(String key, Function<YamlNode, T> reader) {
        return mapping.get(key).map(YamlNode::oneOrMany).orElse(List.of()).stream()
                .flatMap(item -> problems.attempt(() -> reader.apply(item)).stream())
                .toList();
    }

    /** The raw {@code name}. */
    Optional<Object> name() {
        return read("name", value -> KeywordValues.text(value, "\"name\""));
    }

    StepKeys filter(Predicate<String> keep) {
        Map<String, Entry> kept = new LinkedHashMap<>(mapping.byKey());
        kept.keySet().removeIf(keep.negate());
        return new StepKeys(new Mapping(kept, mapping.range()), problems);
    }

    /** Reports the keys that are not supported in this place, and drops them. */
    StepKeys checked(Vocabulary place) {
        filter(key -> !place.supported().contains(key))
                .mapping()
                .entries()
                .forEach(entry -> problems.add(place.refuse(entry)));
        return filter(place.supported()::contains);
    }
}
