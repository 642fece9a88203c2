package org.woolyprovision.engine.module;

import java.util.Set;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;

/**
 * What a task calls. It only reads, cannot tell a dry run from a real one, and is used by many threads at once.
 * Implementations carry {@link Named} and {@link Doc}, and are listed for {@link java.util.ServiceLoader}.
 *
 * <p>The record {@code A} is the only statement of the arguments; {@code binDir} is written {@code bin_dir}. A
 * component is required unless it is an {@code Optional} or has a {@link Default}. It may be a {@code String}, {@code
 * boolean}, {@code int}, {@code long}, enum, {@code List}, {@code Map} with text keys, {@code Object} (any value),
 * {@link SourceFile}, {@link RenderedTemplate}, a type with a {@code static parse(String)} or
 * {@code static from(Object)}, or another such record. Factories and record constructors refuse a value by throwing
 * {@link IllegalArgumentException} with the reason. See also {@link Alias}, {@link FreeForm}, {@link Included} and
 * {@link OtherArguments}. {@link Evaluated} and {@link SourceName} are for the bundled modules only.
 */
public interface TaskModule<A extends Record> {

    /** May throw {@code TaskFailure} for a fault on the host, or {@code InputException} for one in the arguments. */
    Outcome plan(A args, HostView host);

    /** Whether its {@link OtherArguments} take one of this name. */
    default boolean takesOther(String name) {
        return true;
    }

    /** Whether a call with these arguments may set {@code variable}; asked when the call cannot be planned yet. */
    default boolean maySet(String variable, Set<String> argumentNames) {
        return false;
    }
}
