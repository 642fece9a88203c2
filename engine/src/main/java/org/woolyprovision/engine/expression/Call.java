package org.woolyprovision.engine.expression;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/** The values that a {@link Builtin} is called with, by the names in its signature, and checked for their types. */
record Call(Builtin builtin, @Nullable Object input, List<Object> positional, Map<String, Object> named) {

    boolean has(String name) {
        return position(name) >= 0 || named.containsKey(name);
    }

    /** The argument, or null if it was left out. */
    @Nullable
    Object get(String name) {
        int position = position(name);
        return position >= 0 ? positional.get(position) : named.get(name);
    }

    @Nullable
    Object get(String name, @Nullable Object otherwise) {
        return has(name) ? get(name) : otherwise;
    }

    /** The values that the signature's {@code *} took. */
    List<Object> rest() {
        return positional.subList(Math.min(builtin.signature().positional(), positional.size()), positional.size());
    }

    boolean flag(String name) {
        return Types.isTruthy(get(name));
    }

    String string(String name) {
        return Types.string(get(name), argument(name));
    }

    String string(String name, String otherwise) {
        return has(name) ? string(name) : otherwise;
    }

    long whole(String name) {
        return Types.whole(get(name), argument(name));
    }

    long whole(String name, long otherwise) {
        return has(name) ? whole(name) : otherwise;
    }

    List<?> items(String name) {
        return Types.items(get(name), argument(name));
    }

    /** One of {@code choices}; the first if the argument was left out. */
    String choice(String name, String... choices) {
        String chosen = string(name, choices[0]);
        if (!List.of(choices).contains(chosen)) {
            throw new InputException(
                    argument(name) + " cannot be \"" + chosen + "\"", "use one of: " + String.join(", ", choices));
        }
        return chosen;
    }

    /** The input as text, whatever its type. */
    String text() {
        return Values.text(input);
    }

    String inputString() {
        return Types.string(input, inputTitle());
    }

    List<?> inputItems() {
        return Types.items(input, inputTitle());
    }

    List<?> inputList() {
        if (input instanceof List<?> list) {
            return list;
        }
        throw Types.mismatch(inputTitle(), "a list", input);
    }

    Map<String, Object> inputMap() {
        return Types.map(input, inputTitle());
    }

    String inputTitle() {
        return "the input of " + builtin.title();
    }

    InputException error(String problem, String remedy) {
        return new InputException(builtin.title() + " " + problem, remedy);
    }

    private String argument(String name) {
        return "argument \"" + name + "\" of " + builtin.title();
    }

    private int position(String name) {
        int index = builtin.signature().names().indexOf(name);
        return index < Math.min(positional.size(), builtin.signature().positional()) ? index : -1;
    }
}
