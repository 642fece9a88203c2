package org.woolyprovision.engine.run;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.host.Visibility;
import org.woolyprovision.engine.playbook.Keywords;
import org.woolyprovision.engine.playbook.Keywords.Setting;

/** A step's keywords, evaluated for one host. */
record Settings(Keywords keywords, Scope scope) {

    boolean conditionsHold() {
        return keywords.when().stream().allMatch(condition -> condition.test(scope));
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
            return new BigDecimal(Values.text(value).strip()).intValueExact();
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
                        Setting.IGNORE_ERRORS,
                        Setting.IGNORE_UNREACHABLE,
                        Setting.NO_LOG,
                        Setting.RUN_ONCE)
                .forEach(this::isOn);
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
        Map<String, String> environment = new HashMap<>();
        for (Object raw : keywords.environment()) {
            Object value = Values.resolve(raw, scope);
            for (Object part : value instanceof List<?> parts ? parts : Collections.singletonList(value)) {
                if (!(part instanceof Map<?, ?> map)) {
                    throw new InputException(
                            "environment is " + Values.typeName(part) + ", not a mapping",
                            "write it as NAME: value pairs");
                }
                map.forEach((name, text) -> environment.put(String.valueOf(name), Values.text(text)));
            }
        }
        return environment;
    }

    static boolean truth(String name, Object value) {
        return switch (Values.text(value).strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "y", "t", "1", "1.0" -> true;
            case "false", "no", "off", "n", "f", "0", "0.0" -> false;
            default -> throw new InputException(name + " is neither true nor false", "set it to true or false");
        };
    }
}
