package org.woolyprovision.engine.expression;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.host.shell.Request;

/** The variables that a template can see. */
public interface Scope {

    boolean has(String name);

    /**
     * The value of a variable, with no templates left in it.
     *
     * @throws UndefinedException if the variable's own template uses an undefined one
     * @throws UnknownValueException if the value is only decided at apply
     */
    @Nullable
    Object get(String name);

    /** As {@link #get}, with the keys and items that are omitted, as a template sees it. A wrapper must hand this on. */
    default @Nullable Object getKeepingOmitted(String name) {
        return get(name);
    }

    /** Every name, for suggestions. */
    Set<String> names();

    /** What answers the lookups in these variables' templates. A scope that wraps another must hand on that one's. */
    default Lookups lookups() {
        return new Lookups() {
            @Override
            public List<@Nullable Object> find(Request request, Scope scope) {
                throw new InputException("a lookup cannot be used here", "write the value out");
            }

            @Override
            public void warn(String warning) {}
        };
    }

    /** These variables, under others that outrank them and are used as they are. */
    default Scope with(Map<String, @Nullable Object> more) {
        Scope lower = this;
        return new Scope() {
            @Override
            public boolean has(String name) {
                return more.containsKey(name) || lower.has(name);
            }

            @Override
            public @Nullable Object get(String name) {
                return more.containsKey(name) ? more.get(name) : lower.get(name);
            }

            @Override
            public @Nullable Object getKeepingOmitted(String name) {
                return more.containsKey(name) ? more.get(name) : lower.getKeepingOmitted(name);
            }

            @Override
            public Set<String> names() {
                Set<String> names = new TreeSet<>(lower.names());
                names.addAll(more.keySet());
                return names;
            }

            @Override
            public Lookups lookups() {
                return lower.lookups();
            }
        };
    }

    /** A view of {@code variables}, whose values are used as they are. */
    static Scope of(Map<String, ?> variables) {
        return new Scope() {
            @Override
            public boolean has(String name) {
                return variables.containsKey(name);
            }

            @Override
            public @Nullable Object get(String name) {
                return variables.get(name);
            }

            @Override
            public Set<String> names() {
                return variables.keySet();
            }
        };
    }
}
