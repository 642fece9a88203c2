package org.woolyprovision.core.control;

import java.util.Optional;
import org.woolyprovision.engine.expression.Json;
import org.woolyprovision.engine.expression.UndefinedException;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Evaluated;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("debug")
@Doc("Shows a message or a value.")
public final class Debug implements TaskModule<Debug.Args> {

    record Args(
            @Doc("What to show.") Optional<Object> msg,

            @Doc("An expression whose value to show, in place of `msg`.")
            Optional<Evaluated> var) {
        Args {
            if (msg.isPresent() && var.isPresent()) {
                throw new IllegalArgumentException("give only one of \"msg\" and \"var\"");
            }
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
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
