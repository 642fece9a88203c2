package org.woolyprovision.engine.module;

import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.plan.HostPath;

/** Finds and replaces the {@link HostPath}s in converted arguments: in optionals, lists and records. */
final class HostPaths {
    private static final ClassValue<List<Method>> ACCESSORS = new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
            if (!mayLieIn(type)) {
                return List.of();
            }
            List<Method> accessors = Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getAccessor)
                    .toList();
            accessors.forEach(accessor -> accessor.setAccessible(true));
            return accessors;
        }
    };

    private HostPaths() {}

    static boolean mayLieIn(Type type) {
        return mayLieIn(type, new HashSet<>());
    }

    private static boolean mayLieIn(Type type, Set<Type> seen) {
        if (type instanceof ParameterizedType generic) {
            return Arrays.stream(generic.getActualTypeArguments()).anyMatch(part -> mayLieIn(part, seen));
        }
        return type.equals(HostPath.class)
                || (type instanceof Class<?> plain
                        && plain.isRecord()
                        && seen.add(plain)
                        && Arrays.stream(plain.getRecordComponents())
                                .anyMatch(component -> mayLieIn(component.getGenericType(), seen)));
    }

    static List<HostPath> in(Object value) {
        List<HostPath> found = new ArrayList<>();
        replace(value, path -> {
            found.add(path);
            return path;
        });
        return found;
    }

    /** A value of the same type, with {@code change} applied to each path in it. */
    static Object replace(Object value, UnaryOperator<HostPath> change) {
        UnaryOperator<@Nullable Object> inner = part -> part == null ? null : replace(part, change);
        if (value instanceof HostPath path) {
            return change.apply(path);
        }
        if (value instanceof Optional<?> optional) {
            return optional.map(inner);
        }
        if (value instanceof List<?> list) {
            return list.stream().map(inner).toList();
        }
        if (!(value instanceof Record)) {
            return value;
        }
        List<Object> before = ACCESSORS.get(value.getClass()).stream()
                .map(accessor -> ArgumentTypes.invoke(() -> accessor.invoke(value)))
                .toList();
        List<?> after = before.stream().map(inner).toList();
        return after.equals(before)
                ? value
                : ArgumentTypes.invoke(
                        () -> RecordShape.canonicalConstructor(value.getClass()).newInstance(after.toArray()));
    }
}
