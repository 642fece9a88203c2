package org.woolyprovision.engine.yaml;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Template;

/** A YAML value and its place. Aliases and merge keys are already resolved. */
public sealed interface YamlNode {

    /** Where the value starts. */
    SourceRange range();

    /**
     * A single value.
     *
     * @param text as it was written, without quotes
     * @param value null, Boolean, Long, Double or String, unless it is encrypted
     * @param unsafe whether it is under {@code !unsafe}, and so never a template
     */
    record Scalar(String text, @Nullable Object value, boolean unsafe, SourceRange range) implements YamlNode {

        /** A string that was cut out of this one. */
        public Scalar part(String part, SourceRange place) {
            return new Scalar(part, part, unsafe, place);
        }

        /** A {@code !vault} value. It counts as a template, since it is worked out only when it is used. */
        static Scalar encrypted(String envelope, SourceRange range) {
            return new Scalar(envelope, new Encrypted(envelope), true, range);
        }

        public boolean isEncrypted() {
            return value instanceof Encrypted;
        }

        public boolean isTemplate() {
            return isEncrypted() || (!unsafe && value instanceof String && Template.hasMarkup(text));
        }

        public Template template() {
            return value instanceof Encrypted encrypted ? encrypted.template(range) : Template.parse(text, range);
        }
    }

    /** A list. */
    record Sequence(List<YamlNode> items, SourceRange range) implements YamlNode {}

    /** Entries by their keys, in the order of the file. A key is its text, whatever it looks like. */
    record Mapping(Map<String, Entry> byKey, SourceRange range) implements YamlNode {

        public Collection<Entry> entries() {
            return byKey.values();
        }

        public Optional<Entry> entry(String key) {
            return Optional.ofNullable(byKey.get(key));
        }

        /** The value of a key, unless it is missing or null. */
        public Optional<YamlNode> get(String key) {
            return entry(key).map(Entry::value).filter(value -> !value.isNull());
        }

        /** Each key with the {@link YamlNode#raw()} form of its value; but a broken template fails only where it is used. */
        public Map<String, Object> rawEntries() {
            return RawValues.entriesOf(this);
        }
    }

    /** A key and its value. */
    record Entry(String key, SourceRange keyRange, YamlNode value) {}

    /** Null, Boolean, Long, Double, String, List or Map; a string with Jinja markup is a {@link Template}. */
    default @Nullable Object raw() {
        return RawValues.of(this);
    }

    default boolean isNull() {
        return this instanceof Scalar scalar && scalar.value() == null;
    }

    /** This as a mapping, of which null is the empty one; {@code what} names it in the error. */
    default Mapping asMapping(String what) {
        if (this instanceof Mapping mapping) {
            return mapping;
        }
        if (isNull()) {
            return new Mapping(Map.of(), range());
        }
        throw mismatch(what, "a mapping", "write \"name: value\" lines, with a space after each colon and no dash");
    }

    /** This as a list, of which null is the empty one. */
    default List<YamlNode> asList(String what) {
        if (this instanceof Sequence sequence) {
            return sequence.items();
        }
        if (isNull()) {
            return List.of();
        }
        throw mismatch(what, "a list", "start each item with \"- \"");
    }

    /** The items of a list, or this value as the only item. */
    default List<YamlNode> oneOrMany() {
        return this instanceof Sequence || isNull() ? asList("") : List.of(this);
    }

    /** This as a single value that is not null. */
    default Scalar asScalar(String what) {
        if (this instanceof Scalar scalar && !isNull()) {
            return scalar;
        }
        throw mismatch(what, "a single value", isNull() ? "give it a value" : "if it is text, put it in quotes");
    }

    /** An error that points at this value. */
    default InputException error(String summary, String remedy) {
        return new InputException(Diagnostic.of(summary).at(range()).withRemedy(remedy));
    }

    private InputException mismatch(String what, String wanted, String remedy) {
        String found = isNull() ? "empty" : "a single value";
        if (!(this instanceof Scalar)) {
            found = this instanceof Mapping ? "a mapping" : "a list";
        }
        return error(what + " must be " + wanted + ", and this is " + found, remedy);
    }
}
