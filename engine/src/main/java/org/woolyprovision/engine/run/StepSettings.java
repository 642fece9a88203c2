package org.woolyprovision.engine.run;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Expression;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Template;
import org.woolyprovision.engine.expression.UndefinedException;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.host.Visibility;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Keywords.Setting;
import org.woolyprovision.engine.text.Numerals;
import org.woolyprovision.engine.text.Truth;

/** A step's keywords, evaluated for one host. */
public record StepSettings(Keywords keywords, Scope scope) {

    boolean conditionsHold() {
        return unmet().isEmpty();
    }

    /** The first condition that does not hold. */
    Optional<Expression> unmet() {
        return keywords.when().stream()
                .filter(condition -> !condition.test(scope))
                .findFirst();
    }

    /** A template that gives no name is a fault, since the task would otherwise run on a host that it is not meant for. */
    Optional<String> delegate() {
        Optional<String> name = text(Setting.DELEGATE_TO);
        if (name.isEmpty()
                && keywords.settings().get(Setting.DELEGATE_TO) instanceof Template template
                && !Values.OMIT.equals(template.evaluate(scope))) {
            throw new InputException(
                    "delegate_to gives an empty name", "name a host, or give \"omit\" for the task's own");
        }
        return name;
    }

    /** Where a template gives {@code omit}, the value of the block, role or play around the step counts. */
    Optional<Object> value(Setting setting) {
        Object value = Values.resolve(keywords.settings().get(setting), scope);
        for (Object outer : keywords.overridden().getOrDefault(setting, List.of())) {
            if (Values.OMIT.equals(value)) {
                value = Values.resolve(outer, scope);
            }
        }
        return Optional.ofNullable(value).filter(found -> !Values.OMIT.equals(found));
    }

    /** Empty for null and {@code omit}. */
    static Optional<Object> resolved(Object raw, Scope scope) {
        return Optional.ofNullable(Values.resolve(raw, scope)).filter(value -> !Values.OMIT.equals(value));
    }

    /** Zero where it is not set. */
    int count(Setting setting) {
        return value(setting)
                .map(value -> whole(setting.name().toLowerCase(Locale.ROOT), value))
                .orElse(0);
    }

    static int whole(String name, Object value) {
        try {
            return Numerals.decimal(Values.text(value)).intValueExact();
        } catch (NumberFormatException | ArithmeticException e) {
            throw new InputException(name + " is not a whole number", "write it in digits, or add \"| int\"");
        }
    }

    static Duration seconds(String name, Object value) {
        String text = Values.text(value).strip();
        if (!text.matches("\\d{1,9}(\\.\\d*)?|\\.\\d+")) {
            throw new InputException(name + " is not a number of seconds", "give a number from 0 up, with no unit");
        }
        return Duration.ofMillis(Math.round(Double.parseDouble(text) * 1000));
    }

    Optional<Boolean> flag(Setting setting) {
        return value(setting).map(value -> truth(setting.name().toLowerCase(Locale.ROOT), value));
    }

    boolean isOn(Setting setting) {
        return flag(setting).orElse(false);
    }

    /** For where a wrong value cannot be reported. The task reports it, when it checks its own keywords. */
    boolean isOn(Setting setting, boolean whenInDoubt) {
        try {
            return isOn(setting);
        } catch (InputException | UnknownValueException e) {
            return whenInDoubt;
        }
    }

    /** Throws if a keyword's value is wrong, even that of one which matters only after a failure. */
    void check() {
        Stream.of(
                        Setting.ANY_ERRORS_FATAL,
                        Setting.DELEGATE_FACTS,
                        Setting.IGNORE_ERRORS,
                        Setting.IGNORE_UNREACHABLE,
                        Setting.NO_LOG,
                        Setting.RUN_ONCE)
                .forEach(this::isOn);
        Stream.of(Setting.THROTTLE, Setting.TIMEOUT).forEach(this::count);
    }

    Visibility visibility() {
        if (isOn(Setting.NO_LOG)) {
            return Visibility.NOTHING;
        }
        return flag(Setting.DIFF).orElse(true) ? Visibility.FULL : Visibility.NO_DIFF;
    }

    Optional<String> text(Setting setting) {
        return value(setting).map(Values::text).filter(text -> !text.isEmpty());
    }

    Map<String, String> environment() {
        return environment(problem -> {});
    }

    /** As in Ansible, a template that gives no mapping is left out, with a warning. */
    Map<String, String> environment(Consumer<String> warn) {
        Map<String, String> environment = new HashMap<>();
        for (Object raw : keywords.environment()) {
            Object value = raw instanceof Map<?, ?> written ? withoutUngathered(written) : Values.resolve(raw, scope);
            if (value instanceof Map<?, ?> map) {
                map.forEach((name, text) -> environment.put(String.valueOf(name), Values.text(text)));
            } else if (!Values.OMIT.equals(value)) {
                warn.accept("a template under environment gives " + Values.typeName(value)
                        + " and no mapping, so it is left out");
            }
        }
        return environment;
    }

    /** A play's environment may build on {@code ansible_env}, and is also that of the task which gathers it. */
    private Map<Object, @Nullable Object> withoutUngathered(Map<?, ?> written) {
        Map<Object, @Nullable Object> values = new HashMap<>();
        written.forEach((name, raw) -> {
            try {
                values.put(name, Values.resolve(raw, scope));
            } catch (UndefinedException e) {
                if (!e.diagnostics().get(0).summary().contains("\"ansible_env\"")) {
                    throw e;
                }
            }
        });
        values.values().removeIf(Values.OMIT::equals);
        return values;
    }

    static boolean truth(String name, Object value) {
        return Truth.of(Values.text(value))
                .orElseThrow(() -> new InputException(name + " is neither true nor false", "set it to true or false"));
    }
}
