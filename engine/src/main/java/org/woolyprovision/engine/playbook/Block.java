package org.woolyprovision.engine.playbook;

import java.util.List;
import java.util.Optional;

/**
 * Steps with their {@code rescue} and {@code always}. The block's keywords are already in those steps.
 *
 * @param role present where the block is no written one, but a role's own tasks
 */
public record Block(
        List<Step> steps, List<Step> rescue, List<Step> always, Optional<BlockGuard> guard, Optional<RoleRun> role)
        implements Step {

    /**
     * One use of a role.
     *
     * @param identity equal for uses that count as the same
     * @param repeats whether it runs on a host that has been through the same use already
     */
    public record RoleRun(List<Object> identity, boolean repeats) {}
}
