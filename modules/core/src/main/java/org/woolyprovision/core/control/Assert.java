package org.woolyprovision.core.control;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.module.Alias;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Evaluated;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("assert")
@Doc("Fails unless every condition holds.")
public final class Assert implements TaskModule<Assert.Args> {

    record Args(
            @Doc("The conditions, written as for `when`.") List<Evaluated> that,

            @Doc("What to say if one does not hold.") @Alias("msg")
            Optional<Object> failMsg,

            @Doc("What to say if all hold.") Optional<Object> successMsg,

            @Doc("Whether to keep `success_msg` off the screen.") @Default("false")
            boolean quiet) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        for (Evaluated condition : args.that()) {
            if (!holds(condition)) {
                return Outcome.of(Result.OK
                        .with("assertion", condition.source())
                        .with("evaluated_to", false)
                        .with("msg", args.failMsg().orElse("Assertion failed"))
                        .failing(args.failMsg().map(Messages::show).orElse("Assertion failed: " + condition.source())));
            }
        }
        return Outcome.of(Result.OK
                .with("msg", args.successMsg().orElse("All assertions passed"))
                .saying(args.successMsg()
                        .filter(text -> !args.quiet())
                        .map(Messages::show)
                        .orElse("")));
    }

    private static boolean holds(Evaluated condition) {
        Object value = condition.value().get();
        if (value instanceof Boolean answer) {
            return answer;
        }
        throw new InputException(
                "the condition \"" + condition.source() + "\" must be true or false, and its type is "
                        + Values.typeName(value),
                "compare it with something, or add \"| bool\" for text such as \"yes\"");
    }
}
