package org.woolyprovision.engine.journal;

import java.util.List;

/**
 * Where else a run may have left journals, as far as its playbook showed beforehand.
 *
 * @param delegates the hosts that tasks were delegated to
 * @param becomeUsers the users other than root that tasks ran as
 */
public record Detours(List<String> delegates, List<String> becomeUsers) {
    public static final Detours NONE = new Detours(List.of(), List.of());
}
