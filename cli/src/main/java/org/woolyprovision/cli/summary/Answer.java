package org.woolyprovision.cli.summary;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.slurm.why.Cause;
import org.woolyprovision.slurm.why.Explanation;
import org.woolyprovision.slurm.why.Job;
import org.woolyprovision.wooly.script.Mistake;

/**
 * What {@code why} has to say.
 *
 * @param subject names the job or the script
 * @param job empty for a script
 */
public record Answer(String subject, Optional<Job> job, Explanation explanation, List<Mistake> mistakes) {

    /** Whether a script should not be submitted as it is. */
    public boolean isFaulty() {
        return explanation.verdict().cause() == Cause.REFUSED
                || mistakes.stream().anyMatch(Mistake::fatal);
    }
}
