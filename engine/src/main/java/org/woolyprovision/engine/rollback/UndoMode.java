package org.woolyprovision.engine.rollback;

/** How steps are taken back. */
public enum UndoMode {
    /** A rollback that stops at someone's edit, or at a command that fails. */
    CAREFUL,
    /** A rollback that goes on past both. */
    FORCED,
    /** A run that takes back its own steps after a failure. */
    PUTTING_BACK
}
