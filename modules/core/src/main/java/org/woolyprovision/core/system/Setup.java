package org.woolyprovision.core.system;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("setup")
@Doc(
        "Sets `ansible_facts` and the `ansible_*` variables for the distribution, kernel, names, memory, processors and user.")
public final class Setup implements TaskModule<Setup.Args> {
    private static final String PREFIX = "ansible_";
    private static final String ALL = "ansible_facts";

    record Args() {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Map<String, Object> facts = host.read(new SystemFacts());
        Map<String, Object> prefixed = new LinkedHashMap<>();
        Result result = Result.OK.setting(ALL, facts);
        for (Map.Entry<String, Object> fact : facts.entrySet()) {
            prefixed.put(PREFIX + fact.getKey(), fact.getValue());
            result = result.setting(PREFIX + fact.getKey(), fact.getValue());
        }
        return Outcome.of(result.with(ALL, prefixed));
    }

    @Override
    public boolean maySet(String variable, Set<String> argumentNames) {
        return variable.equals(ALL)
                || (variable.startsWith(PREFIX) && SystemFacts.NAMES.contains(variable.substring(PREFIX.length())));
    }
}
