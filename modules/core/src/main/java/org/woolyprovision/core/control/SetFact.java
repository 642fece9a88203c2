package org.woolyprovision.core.control;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Template;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.OtherArguments;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.variables.Cacheable;
import org.woolyprovision.engine.variables.Variables;

@Named("set_fact")
@Doc("Sets variables on the host for the rest of the run.")
public final class SetFact implements TaskModule<SetFact.Args> {
    private static final Set<String> KEYWORDS = Set.of("true", "false", "none", "True", "False", "None", "not");

    record Args(
            @Doc("Every other argument is a variable and its value.") @OtherArguments
            Map<String, @Nullable Object> variables,

            @Doc("Whether they also go into `ansible_facts`. There is no cache that outlasts the run.")
            @Default("false")
            boolean cacheable) {
        Args {

            if (variables.isEmpty()) {
                throw new IllegalArgumentException("name at least one variable");
            }
            for (String name : variables.keySet()) {
                if (!name.matches("[A-Za-z_]\\w*") || KEYWORDS.contains(name)) {
                    throw new IllegalArgumentException(
                            '"' + name + "\" cannot name a variable; use letters, digits and _, and no digit first");
                }
            }
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        Result result = Result.OK.with("ansible_facts", args.variables());
        for (Map.Entry<String, @Nullable Object> variable : args.variables().entrySet()) {
            result = result.setting(
                    variable.getKey(), args.cacheable() ? new Cacheable(variable.getValue()) : variable.getValue());
        }
        return Outcome.of(result);
    }

    @Override
    public boolean maySet(String variable, Set<String> argumentNames) {
        return argumentNames.contains(variable)
                || (variable.equals("ansible_facts") && argumentNames.contains("cacheable"))
                || (argumentNames.stream().anyMatch(Template::hasMarkup) && Variables.isOrdinary(variable));
    }
}
