package org.woolyprovision.engine.module;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Scope;

/** Another module's record of arguments, for a module that hands its own on. */
public final class ArgumentRecord<A extends Record> {
    private final Class<A> type;
    private final RecordShape shape;

    public ArgumentRecord(Class<A> type) {
        this.type = type;
        this.shape = new RecordShape(type);
    }

    /** Every name and alias. */
    public Set<String> names() {
        return shape.names();
    }

    /** Nothing in {@code values} is evaluated. Throws {@link IllegalArgumentException} if they do not fit. */
    public A of(Map<String, @Nullable Object> values) {
        return type.cast(shape.convert(
                values,
                new Binding(
                        Scope.of(Map.of()),
                        new SearchPath(List.of()),
                        true,
                        name -> Optional.ofNullable(values.get(name)))));
    }
}
