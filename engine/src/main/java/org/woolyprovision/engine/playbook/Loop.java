package org.woolyprovision.engine.playbook;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Expression;
import org.woolyprovision.engine.expression.LookupKind;

/**
 * A step's loop and its {@code loop_control}.
 *
 * @param items raw: the list of {@code loop}, or the terms of a lookup
 * @param lookup the one that a {@code with_} keyword names
 * @param action the step's module or directive
 */
public record Loop(Object items, SourceRange source, Optional<LookupKind> lookup, String action, Control control) {
    /**
     * All but {@code breakWhen} are raw.
     *
     * @param variable "item", unless {@code loop_var} is given
     * @param pause seconds between two items
     * @param allItems whether {@code ansible_loop} lists all the items
     * @param breakWhen all must hold; empty where not given
     */
    public record Control(
            Object variable,
            Optional<Object> indexVariable,
            Optional<Object> label,
            Object pause,
            Object extended,
            Object allItems,
            List<Expression> breakWhen) {}
}
