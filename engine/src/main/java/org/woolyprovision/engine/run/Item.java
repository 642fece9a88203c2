package org.woolyprovision.engine.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.LookupKind;
import org.woolyprovision.engine.expression.Lookups;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UndefinedException;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.playbook.Loop;

/** One turn of a loop: its value, and the variables that it sets. */
record Item(@Nullable Object value, Map<String, @Nullable Object> variables) {
    /** As {@link #all}; but, as in Ansible, a step that its condition turns off may loop over something undefined. */
    static List<Item> of(Loop loop, StepSettings settings) {
        try {
            return all(loop, settings.scope());
        } catch (UndefinedException | UnknownValueException e) {
            // A condition on the item says nothing yet about a list that is not known.
            boolean asksItem = e instanceof UnknownValueException
                    && settings.keywords().when().stream()
                            .anyMatch(condition -> condition
                                    .source()
                                    .matches("(?s).*\\b" + variable(loop, settings.scope()) + "\\b.*"));
            if (!asksItem && isTurnedOff(settings)) {
                return List.of();
            }
            throw e;
        }
    }

    static List<Item> all(Loop loop, Scope scope) {
        List<?> values = values(loop, scope);
        if (values.isEmpty()) {
            return List.of();
        }
        Loop.Control control = loop.control();
        String variable = variable(loop, scope);
        Optional<String> indexVariable = control.indexVariable().flatMap(raw -> name(raw, scope));
        boolean extended = StepSettings.resolved(control.extended(), scope)
                .filter(value -> StepSettings.truth("extended", value))
                .isPresent();
        boolean allItems = StepSettings.resolved(control.allItems(), scope)
                .map(value -> StepSettings.truth("extended_allitems", value))
                .orElse(true);
        List<Item> items = new ArrayList<>();
        for (Object value : values) {
            Map<String, @Nullable Object> variables = new LinkedHashMap<>();
            variables.put(variable, value);
            variables.put("ansible_loop_var", variable);
            indexVariable.ifPresent(name -> {
                variables.put(name, (long) items.size());
                variables.put("ansible_index_var", name);
            });
            if (extended) {
                variables.put("ansible_loop", progress(values, items.size(), allItems));
            }
            items.add(new Item(value, variables));
        }
        return items;
    }

    /** Those that its items set to values of their own. */
    static List<String> names(Loop loop, Scope scope) {
        List<String> names = new ArrayList<>(List.of(variable(loop, scope), "ansible_loop"));
        loop.control().indexVariable().flatMap(raw -> name(raw, scope)).ifPresent(names::add);
        return names;
    }

    private static String variable(Loop loop, Scope scope) {
        return name(loop.control().variable(), scope).orElse("item");
    }

    private static Optional<String> name(Object raw, Scope scope) {
        Optional<String> name = StepSettings.resolved(raw, scope).map(Values::text);
        if (name.isPresent() && !name.get().matches("[A-Za-z_]\\w*")) {
            throw new InputException(
                    "\"" + name.get() + "\" cannot be the name of a loop's variable",
                    "use letters, digits and underscores, and do not start with a digit");
        }
        return name;
    }

    private static Map<String, @Nullable Object> progress(List<?> values, int index, boolean allItems) {
        long length = values.size();
        Map<String, @Nullable Object> progress = new LinkedHashMap<>();
        progress.put("index", index + 1L);
        progress.put("index0", (long) index);
        progress.put("first", index == 0);
        progress.put("last", index + 1L == length);
        progress.put("length", length);
        progress.put("revindex", length - index);
        progress.put("revindex0", length - index - 1);
        if (allItems) {
            progress.put("allitems", values);
        }
        if (index + 1L < length) {
            progress.put("nextitem", values.get(index + 1));
        }
        if (index > 0) {
            progress.put("previtem", values.get(index - 1));
        }
        return progress;
    }

    private static List<?> values(Loop loop, Scope scope) {
        boolean firstFound = loop.lookup().equals(Optional.of(LookupKind.FIRST_FOUND));
        Object value = firstFound ? whereDefined(loop.items(), scope) : Values.resolve(loop.items(), scope);
        if (loop.lookup().isPresent()) {
            List<@Nullable Object> terms =
                    new ArrayList<>(value instanceof List<?> list ? list : Collections.singletonList(value));
            terms.removeIf(Values.OMIT::equals);
            return scope.lookups()
                    .find(new Lookups.Request(loop.lookup().get(), terms, Map.of(), Optional.of(loop.action())), scope);
        }
        if (value instanceof List<?> list) {
            return list;
        }
        throw new InputException(Diagnostic.of("loop needs a list, and this is " + Values.typeName(value))
                .at(loop.source())
                .withRemedy(
                        value instanceof Map<?, ?>
                                ? "add \"| dict2items\""
                                : "write a list, or \"{{ name }}\" for a variable that holds one"));
    }

    /** {@code with_first_found} passes over a name that needs an undefined variable. */
    private static @Nullable Object whereDefined(@Nullable Object raw, Scope scope) {
        if (raw instanceof List<?> list) {
            return list.stream()
                    .map(item -> whereDefined(item, scope))
                    .filter(item -> !Values.OMIT.equals(item))
                    .toList();
        }
        if (raw instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> defined = new LinkedHashMap<>();
            map.forEach((key, value) -> defined.put(key, whereDefined(value, scope)));
            defined.values().removeIf(Values.OMIT::equals);
            return defined;
        }
        try {
            return Values.resolve(raw, scope);
        } catch (UndefinedException e) {
            return Values.OMIT;
        }
    }

    private static boolean isTurnedOff(StepSettings settings) {
        try {
            return !settings.conditionsHold();
        } catch (UndefinedException e) {
            return false;
        }
    }
}
