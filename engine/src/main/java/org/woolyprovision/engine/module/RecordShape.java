package org.woolyprovision.engine.module;

import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Spelling;

/** A record seen as named arguments: a module's own, or those of a mapping inside one. */
final class RecordShape implements ArgumentType {
    private final Constructor<?> constructor;
    private final List<Parameter> parameters = new ArrayList<>();
    private final List<Function<Function<Parameter, Object>, Object>> components = new ArrayList<>();
    private final Map<String, Parameter> byName = new LinkedHashMap<>();

    RecordShape(Class<?> type) {
        constructor = canonicalConstructor(type);
        for (RecordComponent component : type.getRecordComponents()) {
            if (component.isAnnotationPresent(Included.class)) {
                RecordShape group = new RecordShape(component.getType());
                parameters.addAll(group.parameters);
                components.add(group::construct);
            } else {
                Parameter parameter = new Parameter(component);
                parameters.add(parameter);
                components.add(valueOf -> valueOf.apply(parameter));
            }
        }
        for (Parameter parameter : parameters) {
            if (!parameter.takesOthers()) {
                byName.put(parameter.name(), parameter);
                parameter.description().aliases().forEach(alias -> byName.put(alias, parameter));
            }
        }
    }

    static Constructor<?> canonicalConstructor(Class<?> type) {
        Class<?>[] types = Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        Constructor<?> found = (Constructor<?>) ArgumentTypes.invoke(() -> type.getDeclaredConstructor(types));
        found.setAccessible(true);
        return found;
    }

    static String snakeCase(String camelCase) {
        return camelCase.replaceAll("(?<=[a-z0-9])(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
    }

    List<Parameter> parameters() {
        return Collections.unmodifiableList(parameters);
    }

    /** Every name and alias. */
    Set<String> names() {
        return Collections.unmodifiableSet(byName.keySet());
    }

    Optional<Parameter> parameter(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    String listing() {
        return parameters.stream().map(Parameter::name).collect(Collectors.joining(", "));
    }

    Object construct(Function<Parameter, Object> valueOf) {
        Object[] values =
                components.stream().map(component -> component.apply(valueOf)).toArray();
        return ArgumentTypes.invoke(() -> constructor.newInstance(values));
    }

    @Override
    public String description() {
        return "mapping with " + listing();
    }

    @Override
    public Object convert(Object value, Binding binding) {
        Map<Parameter, @Nullable Object> given = new HashMap<>();
        MapType.entries(value, binding).forEach((key, item) -> {
            Parameter parameter = parameter(key).orElseThrow(() -> unknown(key));
            if (given.put(parameter, item) != null) {
                throw new IllegalArgumentException('"' + parameter.name() + "\" is given under two names");
            }
        });
        return construct(parameter -> {
            try {
                return parameter.convert(given.get(parameter), binding);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException('"' + parameter.name() + "\": " + e.getMessage(), e);
            }
        });
    }

    private IllegalArgumentException unknown(String key) {
        return new IllegalArgumentException("unknown key \"" + key + "\"; "
                + Spelling.nearest(key, names())
                        .map(near -> "did you mean \"" + near + "\"?")
                        .orElse("the keys are " + listing()));
    }
}
