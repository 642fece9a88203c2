package org.woolyprovision.engine.transport;

/** A host cannot be reached or logged in to, or the connection was lost. The message names the cause and the remedy. */
public class UnreachableException extends RuntimeException {

    public UnreachableException(String message) {
        super(message);
    }

    public UnreachableException(String message, Throwable cause) {
        super(message, cause);
    }
}
