package org.woolyprovision.core.control;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Note;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("drift_finding")
@Doc("Gives `drift` a finding, and lets the host go on. It does nothing in any other run.")
public final class DriftFinding implements TaskModule<DriftFinding.Args> {

    enum Cause {
        FAILED_CHECK,
        RUNNING_STATE
    }

    record Args(
            @Doc("What is wrong. It is part of the finding's id, so keep numbers and times out of it.")
            String subject,

            @Doc("The cause and the remedy.") String msg,

            @Doc("`running_state` if apply mends it.") @Default("failed_check")
            Cause cause,

            @Doc("The hosts that have it, if not this one. They need not be in the inventory.")
            Optional<List<String>> hosts) {

        Args {
            if (subject.isBlank()) {
                throw new IllegalArgumentException("the subject is empty");
            }
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        Stream<Optional<String>> hosts =
                args.hosts().map(names -> names.stream().map(Optional::of)).orElse(Stream.of(Optional.empty()));
        return Outcome.of(Result.OK.noting(
                hosts.map(name -> new Note.Fault(name, args.subject(), args.msg(), args.cause() == Cause.RUNNING_STATE))
                        .toList()));
    }
}
