package org.woolyprovision.slurm.why;

import java.util.List;

/**
 * The answer.
 *
 * @param change the one that would let the job start; empty if there is none
 * @param commands those that make it
 */
public record Verdict(Cause cause, String summary, String change, List<String> commands) {

    static Verdict of(Cause cause, String summary, String change, String... commands) {
        return new Verdict(cause, summary, change, List.of(commands));
    }
}
