package org.woolyprovision.engine.module;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Syntax;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.module.ArgumentType.Leaf;
import org.woolyprovision.engine.template.TemplateFiles;
import org.woolyprovision.engine.template.TemplateRequest;

/** Finds the {@link ArgumentType} of each Java type that {@link TaskModule} allows. */
final class ArgumentTypes {
    private static final ArgumentType ANY = new Leaf("any value", value -> value);
    private static final ArgumentType TRUTH = new Leaf("boolean", Scalars::truth);
    private static final ArgumentType LONG =
            new Leaf("whole number", value -> Scalars.whole(value, Long.MIN_VALUE, Long.MAX_VALUE));
    private static final ArgumentType INTEGER =
            new Leaf("whole number", value -> (int) Scalars.whole(value, Integer.MIN_VALUE, Integer.MAX_VALUE));
    private static final ArgumentType DOUBLE =
            new Leaf("number", value -> Scalars.decimal(value, "a number").doubleValue());

    private static final Map<Type, ArgumentType> SIMPLE = Map.ofEntries(
            Map.entry(Object.class, ANY),
            Map.entry(String.class, new Leaf("text", Scalars::text)),
            Map.entry(boolean.class, TRUTH),
            Map.entry(Boolean.class, TRUTH),
            Map.entry(int.class, INTEGER),
            Map.entry(Integer.class, INTEGER),
            Map.entry(long.class, LONG),
            Map.entry(Long.class, LONG),
            Map.entry(double.class, DOUBLE),
            Map.entry(Double.class, DOUBLE),
            Map.entry(Evaluated.class, new ExpressionType()),
            source(SourceName.class, "file", (name, binding) -> new SourceName(name, binding.searchPath())),
            source(SourceFile.class, "file", (name, binding) -> binding.files().file(name)),
            source(RenderedTemplate.class, "template", ArgumentTypes::render));

    private ArgumentTypes() {}

    static ArgumentType of(Type type) {
        ArgumentType simple = SIMPLE.get(type);
        if (simple != null) {
            return simple;
        }
        if (type instanceof WildcardType wildcard) {
            return of(wildcard.getUpperBounds()[0]);
        }
        if (type instanceof ParameterizedType generic) {
            Type[] parts = generic.getActualTypeArguments();
            if (generic.getRawType().equals(List.class)) {
                return new ListType(of(parts[0]));
            }
            if (generic.getRawType().equals(Map.class) && parts[0].equals(String.class)) {
                return new MapType(of(parts[1]));
            }
        }
        Optional<ArgumentType> found = type instanceof Class<?> plain ? ofClass(plain) : Optional.empty();
        return found.orElseThrow(() -> new IllegalStateException(type + " cannot be a module's argument"));
    }

    private static Optional<ArgumentType> ofClass(Class<?> type) {
        String name = RecordShape.snakeCase(type.getSimpleName()).replace('_', ' ');
        return factory(type, "from", Object.class)
                .<ArgumentType>map(from -> new Leaf(name, value -> invoke(() -> from.invoke(null, value))))
                .or(() -> factory(type, "parse", String.class)
                        .map(parse -> new Leaf(name, value -> invoke(() -> parse.invoke(null, Scalars.text(value))))))
                .or(() -> type.isEnum() ? Optional.of(choice(type)) : Optional.empty())
                .or(() -> type.isRecord() ? Optional.of(new RecordShape(type)) : Optional.empty());
    }

    private static Optional<Method> factory(Class<?> type, String name, Class<?> parameter) {
        Optional<Method> found = Arrays.stream(type.getDeclaredMethods())
                .filter(method -> method.getName().equals(name) && Modifier.isStatic(method.getModifiers()))
                .filter(method -> List.of(method.getParameterTypes()).equals(List.of(parameter)))
                .findFirst();
        found.ifPresent(method -> method.setAccessible(true));
        return found;
    }

    private static ArgumentType choice(Class<?> type) {
        Map<String, Object> constants = new LinkedHashMap<>();
        for (Object constant : type.getEnumConstants()) {
            constants.put(((Enum<?>) constant).name().toLowerCase(Locale.ROOT), constant);
        }
        return new Leaf("choice", List.copyOf(constants.keySet()), (value, binding) -> {
            Object constant = constants.get(Values.text(value));
            if (constant == null) {
                throw Scalars.expected("one of " + String.join(", ", constants.keySet()), value);
            }
            return constant;
        });
    }

    private static Map.Entry<Type, ArgumentType> source(
            Class<?> type, String noun, BiFunction<String, Binding, Object> find) {
        return Map.entry(
                type,
                new Leaf(
                        noun + " on the control machine",
                        List.of(),
                        (value, binding) -> find.apply(Scalars.text(value), binding)));
    }

    private static RenderedTemplate render(String name, Binding binding) {
        Path path = binding.files().template(name);
        Syntax syntax = Syntax.USUAL;
        for (String option : Syntax.options()) {
            Optional<Object> value = binding.siblings().apply(option);
            if (value.isPresent()) {
                syntax = syntax.with(
                        option, Syntax.isFlag(option) ? Scalars.truth(value.get()) : Scalars.text(value.get()));
            }
        }
        String destination = binding.siblings().apply("dest").map(Values::text).orElse(null);
        TemplateRequest request =
                new TemplateRequest(path, name, binding.searchPath().folders(), syntax, destination);
        return new RenderedTemplate(path, TemplateFiles.render(request, binding.scope()));
    }

    /** Converts one part of a larger value; a refusal says which. */
    static @Nullable Object member(ArgumentType type, @Nullable Object value, Binding binding, String which) {
        if (value == null && type.equals(ANY)) {
            return null;
        }
        try {
            if (value == null) {
                throw Scalars.expected(type.description(), null);
            }
            return type.convert(value, binding);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(which + ": " + e.getMessage(), e);
        }
    }

    interface Reflective {
        Object call() throws ReflectiveOperationException;
    }

    /** Calls a module's own code, and lets its exceptions through as they are. */
    static Object invoke(Reflective call) {
        try {
            return call.call();
        } catch (ReflectiveOperationException e) {
            if (e instanceof InvocationTargetException && e.getCause() instanceof RuntimeException cause) {
                throw cause;
            }
            throw new IllegalStateException(e);
        }
    }
}
