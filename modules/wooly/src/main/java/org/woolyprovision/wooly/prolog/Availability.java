package org.woolyprovision.wooly.prolog;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.woolyprovision.slurm.cluster.LiveNode;

/** Whether a job could reach a node, and whether the node will be there for a later run to catch up. */
enum Availability {
    IDLE,
    /** Up, with jobs. */
    BUSY,
    /** {@code DOWN}, or not responding and without jobs. */
    DOWN,
    /** Switched off to save power, on its way on or off, or {@code FUTURE}. It is up to Slurm when it comes. */
    OFF,
    /** A cloud node that is off. It comes back with a new disk, whatever the last one had. */
    GONE,
    /** In the files, which the controller has not read. No reservation can have it. */
    UNREAD;

    static Availability of(LiveNode node) {
        if (node.isPoweredOff() || node.state().contains("POWERING_UP")) {
            return comesAnew(node) ? GONE : OFF;
        }
        // A node that answers again within SlurmdTimeout keeps its jobs.
        if (has(node, "DOWN") || (has(node, "NOT_RESPONDING") && !has(node, "ALLOCATED", "MIXED"))) {
            return DOWN;
        }
        return has(node, "ALLOCATED", "MIXED", "COMPLETING") ? BUSY : IDLE;
    }

    /** The controller does not show a {@code FUTURE} node, nor on 22.05 a {@code CLOUD} node that is off. */
    static Availability ofHidden(Optional<String> stateInFile) {
        return switch (stateInFile.orElse("").toUpperCase(Locale.ROOT)) {
            case "CLOUD" -> GONE;
            case "FUTURE" -> OFF;
            default -> UNREAD;
        };
    }

    static boolean comesAnew(LiveNode node) {
        return has(node, "CLOUD", "DYNAMIC", "DYNAMIC_NORM", "DYNAMIC_FUTURE");
    }

    boolean isUp() {
        return this == IDLE || this == BUSY;
    }

    private static boolean has(LiveNode node, String... states) {
        return !Collections.disjoint(node.state(), List.of(states));
    }
}
