package org.woolyprovision.engine.run;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.woolyprovision.engine.connect.BecomeSettings;
import org.woolyprovision.engine.connect.Connector;
import org.woolyprovision.engine.connect.Endpoint;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.journal.Retention;
import org.woolyprovision.engine.transport.Become;

/**
 * How a host is reached and journalled, with the variables that this was worked out from. That takes far longer than
 * seeing that they still have their values, and few tasks change any.
 */
record HostAccess(
        Endpoint endpoint,
        Optional<Become> become,
        Optional<String> stateDirectory,
        Retention retention,
        Map<String, Object> given,
        List<String> unset) {

    static HostAccess of(String target, Connector connector, Function<String, Optional<Object>> variables) {
        Map<String, Object> given = new HashMap<>();
        Set<String> unset = new LinkedHashSet<>();
        Function<String, Optional<Object>> variable = name -> {
            Optional<Object> value = variables.apply(name);
            value.ifPresentOrElse(found -> given.put(name, found), () -> unset.add(name));
            return value;
        };
        return new HostAccess(
                connector.endpoint(target, variable),
                become(variable),
                variable.apply("provision_state_dir").map(Values::text),
                new Retention(
                        count("provision_keep_runs", variable, Retention.USUAL.runs()),
                        count("provision_keep_mib", variable, Retention.USUAL.mebibytes())),
                Map.copyOf(given),
                List.copyOf(unset));
    }

    /** False also for a variable with a fault, which may be one that no longer matters. */
    boolean followsFrom(Function<String, Optional<Object>> variables) {
        try {
            for (String name : unset) {
                if (variables.apply(name).isPresent()) {
                    return false;
                }
            }
            return given.entrySet().stream()
                    .allMatch(entry -> variables.apply(entry.getKey()).equals(Optional.of(entry.getValue())));
        } catch (InputException | UnknownValueException e) {
            return false;
        }
    }

    private static Optional<Become> become(Function<String, Optional<Object>> variable) {
        return variable.apply("ansible_become")
                .filter(value -> StepSettings.truth("become", value))
                .map(on -> BecomeSettings.read(variable));
    }

    private static long count(String name, Function<String, Optional<Object>> variable, long usual) {
        Optional<String> text = variable.apply(name).map(Values::text);
        if (text.isPresent() && !text.get().matches("[1-9][0-9]{0,11}")) {
            throw new InputException(name + " cannot be \"" + text.get() + "\"", "give a whole number from 1 up");
        }
        return text.map(Long::parseLong).orElse(usual);
    }
}
