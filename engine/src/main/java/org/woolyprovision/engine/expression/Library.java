package org.woolyprovision.engine.expression;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;

/** The builtins of one kind, by name. */
final class Library {
    private static final Pattern OURS = Pattern.compile("^ansible\\.(builtin|legacy)\\.");

    static final Library FILTERS = new Library(
            "filter",
            GeneralFilters::addTo,
            NumberFilters::addTo,
            MathFilters::addTo,
            TextFilters::addTo,
            LayoutFilters::addTo,
            PathFilters::addTo,
            RegexFilters::addTo,
            EncodingFilters::addTo,
            YamlFilters::addTo,
            RandomFilters::addTo,
            ListFilters::addTo,
            OrderFilters::addTo,
            SelectionFilters::addTo,
            MappingFilters::addTo,
            LocalFileFilters::addFilters,
            WebFilters::addFilters,
            Times::addFilters);
    static final Library TESTS =
            new Library("test", BuiltinTests::addTo, LocalFileFilters::addTests, WebFilters::addTests);
    static final Library METHODS = new Library(
            "method", StringMethods::addTo, ContainerMethods::addTo, ChangingMethods::addTo, Times::addMethods);
    static final Library FUNCTIONS = new Library("function", Functions::addTo, Times::addFunctions);

    private final String kind;
    private final Map<String, Builtin> builtins = new TreeMap<>();

    private Library(String kind, Part... parts) {
        this.kind = kind;

        for (Part part : parts) {
            part.addTo(this);
        }
    }

    private interface Part {
        void addTo(Library library);
    }

    /** Adds a builtin under each of {@code names}, which are separated by blanks. See {@link Signature#parse}. */
    void add(String names, String signature, Builtin.Body body) {
        put(names, signature, false, body);
    }

    void addTakingUndefined(String names, String signature, Builtin.Body body) {
        put(names, signature, true, body);
    }

    private void put(String names, String signature, boolean takesUndefined, Builtin.Body body) {
        for (String name : names.split(" ")) {
            builtins.put(
                    name,
                    new Builtin(name, kind + " \"" + name + "\"", Signature.parse(signature), takesUndefined, body));
        }
    }

    Set<String> names() {
        return Collections.unmodifiableSet(builtins.keySet());
    }

    boolean has(String written) {
        return builtins.containsKey(OURS.matcher(written).replaceFirst(""));
    }

    Builtin get(String written) {
        String name = OURS.matcher(written).replaceFirst("");
        Builtin builtin = builtins.get(name);
        if (builtin != null) {
            return builtin;
        }
        String remedy = "docs/expressions.md lists the " + kind + "s that you can use";
        Optional<String> nearest = Lacking.nearest(kind, name);
        if (nearest.isPresent() || name.contains(".")) {
            String last = name.substring(name.lastIndexOf('.') + 1);
            throw new InputException(
                    "the " + kind + " \"" + written + "\" is not supported",
                    nearest.orElse(has(last) ? "the built-in \"" + last + "\" may do" : remedy));
        }
        throw new InputException(
                Diagnostic.of("unknown " + kind + " \"" + written + "\"").suggesting(name, names(), remedy));
    }
}
