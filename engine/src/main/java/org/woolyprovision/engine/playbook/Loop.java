package org.woolyprovision.engine.playbook;

import java.util.Optional;
import org.woolyprovision.engine.diagnostic.SourceRange;

/**
 * A task's loop and its {@code loop_control}.
 *
 * @param items raw
 * @param flatten whether lists among the items are spread, one level deep, and a lone value is one item, as {@code
 *     with_items} has it
 * @param variable "item", unless {@code loop_var} is given
 * @param label raw
 */
public record Loop(
        Object items,
        SourceRange source,
        boolean flatten,
        String variable,
        Optional<String> indexVariable,
        Optional<Object> label) {}
