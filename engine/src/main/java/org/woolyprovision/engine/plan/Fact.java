package org.woolyprovision.engine.plan;

/** One command that changes nothing, and its parser. Write it as a record: equal facts are asked once. */
public interface Fact<T> {

    Command command();

    /** May throw {@link TaskFailure}. */
    T parse(CommandResult result);

    /** A live fact (jobs, node state, free space, time) is asked anew at each {@link HostView#read}. */
    default boolean live() {
        return false;
    }

    /**
     * Whether the command only looks at a file, as {@code stat} does, and prints a line or two. Unless it has input, it
     * then runs without the twenty processes that limit its time and output, and its error output is dropped.
     */
    default boolean isGlance() {
        return false;
    }
}
