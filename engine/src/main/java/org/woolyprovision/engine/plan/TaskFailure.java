package org.woolyprovision.engine.plan;

/** A task cannot do its work on this host. The message names the cause and the remedy. */
public class TaskFailure extends RuntimeException {

    public TaskFailure(String message) {
        super(message);
    }

    public TaskFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
