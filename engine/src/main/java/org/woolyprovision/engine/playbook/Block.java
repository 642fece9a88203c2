package org.woolyprovision.engine.playbook;

import java.util.List;
import java.util.Optional;

/** Steps with their {@code rescue} and {@code always}. The block's keywords are already in those steps. */
public record Block(List<Step> steps, List<Step> rescue, List<Step> always, Optional<BlockGuard> guard)
        implements Step {}
