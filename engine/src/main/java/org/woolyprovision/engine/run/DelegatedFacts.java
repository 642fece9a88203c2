package org.woolyprovision.engine.run;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.playbook.Keywords.Setting;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.variables.Learned;
import org.woolyprovision.engine.variables.Undecided;

/** Whose variables a task with {@code delegate_facts} sets: each item's may go to another host. */
final class DelegatedFacts {
    private final Map<String, Learned> byHost = new LinkedHashMap<>();
    private final Learned own = new Learned();
    private Optional<Undecided> lost = Optional.empty();

    static boolean mayApply(Task task) {
        Map<Setting, Object> settings = task.keywords().settings();
        return settings.containsKey(Setting.DELEGATE_TO)
                && !settings.getOrDefault(Setting.DELEGATE_FACTS, false).equals(false);
    }

    /** Keeps what one call has set. */
    void add(StepSettings settings, Learned learned) {
        try {
            Optional<String> owner = settings.isOn(Setting.DELEGATE_FACTS) ? settings.delegate() : Optional.empty();
            owner.map(name -> byHost.computeIfAbsent(name, first -> new Learned()))
                    .orElse(own)
                    .takeFrom(learned);
        } catch (UnknownValueException e) {
            lost = Optional.of(new Undecided(String.valueOf(e.getMessage())));
        } catch (InputException e) {
            // The call has reported this fault, or was skipped. Either way it has set nothing.
        }
    }

    /** {@code host} gets what was not delegated. */
    Map<String, Learned> byOwner(String host) {
        Map<String, Learned> all = new LinkedHashMap<>(byHost);
        all.merge(host, own, (delegated, same) -> {
            Learned both = new Learned();
            both.takeFrom(same);
            both.takeFrom(delegated);
            return both;
        });
        return all;
    }

    /** Present if a dry run cannot tell which host gets some of them. */
    Optional<Undecided> lost() {
        return lost;
    }
}
