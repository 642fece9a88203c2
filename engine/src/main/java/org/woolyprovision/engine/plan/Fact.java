package org.woolyprovision.engine.plan;

/** One command that changes nothing, and its parser. Write it as a record: equal facts are asked once. */
public interface Fact<T> {

    Command command();

    /** May throw {@link TaskFailure}. */
    T parse(CommandResult result);

    /** A live fact (jobs, node state, free space, time) is asked anew each time. */
    default boolean live() {
        return false;
    }
}
