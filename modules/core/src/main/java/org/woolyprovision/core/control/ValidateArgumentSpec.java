package org.woolyprovision.core.control;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.module.ControlModule;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.SearchPath;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("validate_argument_spec")
@Doc("Fails unless the variables fit a specification. A role with `argument_specs` starts with this.")
public final class ValidateArgumentSpec implements ControlModule<ValidateArgumentSpec.Args> {

    record Args(
            @Doc("The rules for each variable, as under `options` in a role's `argument_specs`.")
            Map<String, @Nullable Object> argumentSpec,

            @Doc("Values that count in place of the variables.")
            Optional<Map<String, @Nullable Object>> providedArguments,

            @Doc("Is handed on to the result.") Optional<Map<String, @Nullable Object>> validateArgsContext) {}

    @Override
    public Outcome plan(Args args, Scope variables, SearchPath files) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        Map<String, @Nullable Object> provided = args.providedArguments().orElse(Map.of());
        args.argumentSpec().keySet().stream()
                .filter(name -> !provided.containsKey(name) && variables.has(name))
                .forEach(name -> values.put(name, variables.get(name)));
        values.putAll(provided);
        values.values().removeIf(Values.OMIT::equals);
        List<String> faults = OptionRules.faults(args.argumentSpec(), values);
        Result result = Result.OK.with(
                "validate_args_context", args.validateArgsContext().orElse(Map.of()));
        return Outcome.of(
                faults.isEmpty()
                        ? result.with("msg", "The arg spec validation passed")
                        : result.with("argument_spec_data", args.argumentSpec())
                                .with("argument_errors", faults)
                                .failing(
                                        "the variables do not fit their specification:\n" + String.join("\n", faults)));
    }
}
