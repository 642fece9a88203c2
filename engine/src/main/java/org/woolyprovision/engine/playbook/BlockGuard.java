package org.woolyprovision.engine.playbook;

import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.module.ModuleCall;

/**
 * A block's {@code provision_guard}.
 *
 * @param keywords the block's
 * @param settings what the names of the variables that steer it start with
 * @param needed raw: whether it is taken even if the block changes nothing
 * @param keep raw: whether the host stays held until the run ends
 * @param batches whether one host goes first and the rest in batches
 */
public record BlockGuard(
        ModuleCall call,
        SourceRange source,
        Keywords keywords,
        String settings,
        Object needed,
        Object keep,
        boolean batches) {
    public static final String VARIABLE = "provision_guard";
}
