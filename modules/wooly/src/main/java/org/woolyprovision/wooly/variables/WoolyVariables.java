package org.woolyprovision.wooly.variables;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.Diagnostics;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("wooly_variables")
@Doc("Checks the names, types, ranges and combinations of the bundled playbook's variables. It contacts nothing.")
public final class WoolyVariables implements TaskModule<WoolyVariables.Args> {

    /** What the program and the other bundled playbooks tell {@code site.yml}. */
    private static final Set<String> OWN = Set.of("wooly_only", "wooly_verify_thorough");

    public record Args(
            @Doc("The `wooly_` variables that the site has set for the host.")
            Map<String, Object> given,

            @Doc("The host's groups.") List<String> groups,

            @Doc("Whether `wooly_prolog_writer` is unset, or a host of the inventory.") @Default("true")
            boolean knowsWriter) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Diagnostics faults = new Diagnostics();
        args.given().forEach((name, value) -> fault(name, value).ifPresent(faults::add));
        if (!args.knowsWriter()) {
            faults.add(Diagnostic.of("wooly_prolog_writer is no host of the inventory")
                    .withRemedy("name a host that may write the shared prolog, or unset it for the controller"));
        }
        faults.throwIfAny();
        new Combinations(args.given(), args.groups(), faults).check();
        faults.throwIfAny();
        return Outcome.of(Result.OK);
    }

    private static Optional<Diagnostic> fault(String name, @Nullable Object value) {
        Form form = Catalogue.FORMS.get(name);
        if (form == null) {
            return Optional.of(name)
                    .filter(unknown -> !OWN.contains(unknown))
                    .map(
                            unknown -> Diagnostic.of("the bundled playbook has no variable " + name)
                                    .suggesting(
                                            name,
                                            Catalogue.FORMS.keySet(),
                                            "look it up in the playbook's defaults/main.yml; give a variable of your own another prefix"));
        }
        if (value == null) {
            return Optional.ofNullable(Catalogue.DEFAULTS.get(name))
                    .map(usual -> Diagnostic.of(name + " has no value")
                            .withRemedy("give it one, or take the line out for " + Json.write(usual)));
        }
        return form.remedy(value)
                .map(remedy -> Diagnostic.of(name
                                + (form.mayBeShown()
                                        ? " cannot be \"" + Values.text(value) + "\""
                                        : " has a value that it cannot take"))
                        .withRemedy(remedy));
    }
}
