package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.UndefinedException;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.playbook.Loop;

/** One turn of a loop: the variables that it sets. */
record Item(Map<String, @Nullable Object> variables) {

    static List<Item> of(Loop loop, Settings settings) {
        Object value;
        try {
            value = Values.resolve(loop.items(), settings.scope());
        } catch (UndefinedException | UnknownValueException e) {
            // As in Ansible, a step that its condition turns off may loop over something undefined.
            if (isTurnedOff(settings)) {
                return List.of();
            }
            throw e;
        }
        if (!(value instanceof List<?>) && !loop.flatten()) {
            throw new InputException(Diagnostic.of("loop needs a list, and this is " + Values.typeName(value))
                    .at(loop.source())
                    .withRemedy(
                            value instanceof Map<?, ?>
                                    ? "add \"| dict2items\""
                                    : "write a list, or \"{{ name }}\" for a variable that holds one"));
        }
        List<@Nullable Object> values = new ArrayList<>();
        for (Object element : spread(value)) {
            values.addAll(loop.flatten() ? spread(element) : Collections.singletonList(element));
        }
        List<Item> items = new ArrayList<>();
        for (Object element : values) {
            Map<String, @Nullable Object> variables = new LinkedHashMap<>();
            variables.put(loop.variable(), element);
            variables.put("ansible_loop_var", loop.variable());
            loop.indexVariable().ifPresent(name -> {
                variables.put(name, (long) items.size());
                variables.put("ansible_index_var", name);
            });
            items.add(new Item(variables));
        }
        return items;
    }

    private static boolean isTurnedOff(Settings settings) {
        try {
            return !settings.conditionsHold();
        } catch (UndefinedException e) {
            return false;
        }
    }

    private static List<@Nullable Object> spread(@Nullable Object value) {
        return new ArrayList<>(value instanceof List<?> list ? list : Collections.singletonList(value));
    }
}
