package org.woolyprovision.engine.module;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.yaml.Yaml;

/** One component of a record of arguments. */
final class Parameter {
    private final RecordComponent component;
    private final ArgumentType type;
    private final ArgumentDescription description;
    private final @Nullable Object defaultValue;
    private final boolean takesOthers;

    Parameter(RecordComponent component) {
        this.component = component;
        this.takesOthers = component.isAnnotationPresent(OtherArguments.class);
        Type declared = component.getGenericType();
        this.type =
                ArgumentTypes.of(isOptional() ? ((ParameterizedType) declared).getActualTypeArguments()[0] : declared);
        Optional<String> fallback =
                Optional.ofNullable(component.getAnnotation(Default.class)).map(Default::value);
        this.defaultValue = fallback.map(text -> text.isEmpty() ? "" : Yaml.value(text, "@Default of " + component))
                .orElse(null);
        Alias alias = component.getAnnotation(Alias.class);
        Doc doc = component.getAnnotation(Doc.class);
        this.description = new ArgumentDescription(
                RecordShape.snakeCase(component.getName()),
                alias == null ? List.of() : List.of(alias.value()),
                doc == null ? "" : doc.value(),
                type.description(),
                type.choices(),
                !isOptional() && fallback.isEmpty() && !takesOthers(),
                fallback);
    }

    String name() {
        return description.name();
    }

    ArgumentType type() {
        return type;
    }

    ArgumentDescription description() {
        return description;
    }

    boolean isFreeForm() {
        return component.isAnnotationPresent(FreeForm.class);
    }

    boolean takesOthers() {
        return takesOthers;
    }

    boolean holdsPaths() {
        return HostPaths.mayLieIn(component.getGenericType());
    }

    private boolean isOptional() {
        return component.getType().equals(Optional.class);
    }

    /** The component's value, for a {@code given} one that is null where the argument was left out. */
    Object convert(@Nullable Object given, Binding binding) {
        Object value = given == null ? defaultValue : given;
        if (value != null) {
            Object converted = type.convert(value, binding);
            return isOptional() ? Optional.of(converted) : converted;
        }
        if (isOptional()) {
            return Optional.empty();
        }
        throw new IllegalArgumentException("it is required, and has no value");
    }
}
