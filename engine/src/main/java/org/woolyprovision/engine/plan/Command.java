package org.woolyprovision.engine.plan;

import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.woolyprovision.engine.text.Resource;

/**
 * Something to run on a host. Neither a script's text nor the environment appears in any process's arguments.
 *
 * @param script {@code sh} text, which gets {@code words} as {@code $1} onwards; without it {@code words} is a program
 *     and its arguments
 * @param timeout when it is killed, with its children; zero for long work, which gets the task's {@code timeout}
 *     or six hours
 */
public record Command(
        Optional<String> script,
        List<String> words,
        Map<String, String> environment,
        Optional<HostPath> directory,
        Optional<Content> input,
        Duration timeout) {

    private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(2);
    private static final Map<String, String> RESOURCES = new ConcurrentHashMap<>();

    public Command {
        words = List.copyOf(words);
        environment = Collections.unmodifiableMap(new TreeMap<>(environment));
    }

    public static Command of(String... words) {
        return of(List.of(words));
    }

    public static Command of(List<String> words) {
        return new Command(Optional.empty(), words, Map.of(), Optional.empty(), Optional.empty(), DEFAULT_TIMEOUT);
    }

    public static Command shell(String text, List<String> arguments) {
        return new Command(Optional.of(text), arguments, Map.of(), Optional.empty(), Optional.empty(), DEFAULT_TIMEOUT);
    }

    /** Runs the {@code .sh} resource {@code name} that lies beside the class {@code owner}. */
    public static Command script(Class<?> owner, String name, String... arguments) {
        String text = RESOURCES.computeIfAbsent(owner.getPackageName() + "/" + name, key -> Resource.text(owner, name));
        return shell(text, List.of(arguments));
    }

    /** Puts the functions of another {@code .sh} resource before this one's script. */
    public Command withPrelude(Class<?> owner, String name) {
        String text = script(owner, name).script.orElseThrow() + script.orElseThrow();
        return new Command(Optional.of(text), words, environment, directory, input, timeout);
    }

    /** Adds to the environment; of two values for one name, the new one wins. */
    public Command withEnvironment(Map<String, String> more) {
        Map<String, String> merged = new HashMap<>(environment);
        merged.putAll(more);
        return new Command(script, words, merged, directory, input, timeout);
    }

    public Command in(HostPath folder) {
        return new Command(script, words, environment, Optional.of(folder), input, timeout);
    }

    public Command withInput(Content content) {
        return new Command(script, words, environment, directory, Optional.of(content), timeout);
    }

    public Command within(Duration limit) {
        return new Command(script, words, environment, directory, input, limit);
    }
}
