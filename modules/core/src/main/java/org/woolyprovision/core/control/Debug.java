package org.woolyprovision.core.control;

import java.util.Optional;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UndefinedException;
import org.woolyprovision.engine.module.ControlModule;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Evaluated;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.SearchPath;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("debug")
@Doc("Shows a message or a value.")
public final class Debug implements ControlModule<Debug.Args> {

    private static final String VERBOSITY = "ansible_verbosity";

    record Args(
            @Doc("What to show.") Optional<Object> msg,

            @Doc("An expression whose value to show, in place of `msg`.")
            Optional<Evaluated> var,

            @Doc("How many `-v` it takes for the task to run.") @Default("0")
            int verbosity) {
        Args {
            if (msg.isPresent() && var.isPresent()) {
                throw new IllegalArgumentException("give only one of \"msg\" and \"var\"");
            }
        }
    }

    @Override
    public Outcome plan(Args args, Scope variables, SearchPath files) {
        long verbosity = variables.has(VERBOSITY) && variables.get(VERBOSITY) instanceof Long given ? given : 0;
        if (args.verbosity() > verbosity) {
            return Outcome.of(Result.OK.with("skipped", true).with("skipped_reason", "Verbosity threshold not met."));
        }
        Object message = args.msg().orElse("Hello world!");
        return Outcome.of(args.var()
                .map(Debug::show)
                .orElseGet(() -> Result.OK.with("msg", message).saying(Messages.show(message))));
    }

    private static Result show(Evaluated expression) {
        String name = expression.source();
        try {
            Object value = expression.value().get();
            return Result.OK.with(name, value).saying(name + ": " + Json.writeIndented(value));
        } catch (UndefinedException e) {
            String problem = e.diagnostics().get(0).summary();
            return Result.OK.with(name, problem).saying(name + ": " + problem);
        }
    }
}
