package org.woolyprovision.engine.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;

/** The left side of {@code set} and {@code for}. */
interface Target {

    void assign(Context context, @Nullable Object value);

    static Target variable(String name) {
        return (context, value) -> context.set(name, value);
    }

    static Target attribute(String owner, String name) {
        return (context, value) -> {
            if (!(Undefined.require(context.get(owner)) instanceof Internal.Namespace namespace)) {
                throw new InputException(
                        "cannot set an attribute of \"" + owner + "\"",
                        "make it with {% set " + owner + " = namespace() %}");
            }
            namespace.put(name, value);
        };
    }

    static Target unpacking(List<Target> targets) {
        return (context, value) -> {
            List<?> items = Types.items(value, "what is unpacked");
            if (items.size() != targets.size()) {
                throw new InputException(
                        "cannot unpack " + items.size() + " values into " + targets.size() + " names",
                        "give one name for each value; to loop over a mapping's pairs, use .items()");
            }
            for (int index = 0; index < items.size(); index++) {
                targets.get(index).assign(context, items.get(index));
            }
        };
    }
}
