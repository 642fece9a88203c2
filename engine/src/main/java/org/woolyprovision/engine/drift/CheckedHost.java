package org.woolyprovision.engine.drift;

import java.util.List;

/**
 * One host of a drift check.
 *
 * @param note why it is expected to be down; empty in any other state
 * @param areas the roles of which a task ran on it, in order; a play's name stands for its tasks outside any role
 */
public record CheckedHost(String name, State state, String note, List<String> areas) {

    public enum State {
        /** No finding alarms. */
        CLEAN,
        DRIFTED,
        /** Checked only in part: a task failed, or the run stopped early. */
        INCOMPLETE,
        UNREACHABLE,
        /** Unreachable, as the playbook expects. It has no finding for that. */
        EXPECTED_DOWN
    }
}
