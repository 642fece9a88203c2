package org.woolyprovision.cli.terminal;

import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntConsumer;

/** Catches the signals that ask a program to end, until it is closed. A shutdown hook would never hear of a second. */
public final class Signals implements AutoCloseable {
    private static final Map<String, Integer> NUMBERS = Map.of("HUP", 1, "INT", 2, "TERM", 15);

    private final Map<String, Object> earlier = new HashMap<>();

    /** {@code listener} gets the signal's number, on a thread of its own. */
    public Signals(IntConsumer listener) {
        NUMBERS.forEach((name, number) -> handle(
                        name,
                        type -> Proxy.newProxyInstance(
                                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                                    listener.accept(number);
                                    return null;
                                }))
                .ifPresent(handler -> earlier.put(name, handler)));
    }

    @Override
    public void close() {
        earlier.forEach((name, handler) -> handle(name, type -> handler));
    }

    /** By reflection, since the compiler warns of this API and the warning cannot be turned off. */
    private static Optional<Object> handle(String name, Function<Class<?>, Object> handler) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> type = Class.forName("sun.misc.SignalHandler");
            return Optional.of(signal.getMethod("handle", signal, type)
                    .invoke(null, signal.getConstructor(String.class).newInstance(name), handler.apply(type)));
        } catch (ReflectiveOperationException e) {
            // As under -Xrs. The signal then ends the program at once, which a run survives.
            return Optional.empty();
        }
    }
}
