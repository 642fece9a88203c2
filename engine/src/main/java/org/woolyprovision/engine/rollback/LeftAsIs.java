package org.woolyprovision.engine.rollback;

/** A command of a past run that a rollback cannot undo. */
public record LeftAsIs(String host, String task, String command) {}
