package org.woolyprovision.engine.expression;

/** A dry run reached a value that is only decided at apply. Nothing in the language catches it. */
public final class UnknownValueException extends RuntimeException {

    public UnknownValueException(String reason) {
        super(reason, null, false, false);
    }
}
