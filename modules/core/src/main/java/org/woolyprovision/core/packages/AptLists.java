package org.woolyprovision.core.packages;

import java.time.Duration;
import java.util.List;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.Change.RunCommand;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;

/**
 * When apt's lists were updated, by the host's clock.
 *
 * @param outdated whether a dry run has passed over an update, so that apt itself still answers from the old lists
 */
record AptLists(double updated, double now, boolean outdated) {
    record Query() implements Fact<AptLists> {
        @Override
        public Command command() {
            return Dpkg.query("lists");
        }

        @Override
        public AptLists parse(CommandResult result) {
            List<Double> times = Answer.text(result, "read the age of apt's lists")
                    .lines()
                    .map(Double::valueOf)
                    .toList();
            return new AptLists(times.get(0), times.get(1), false);
        }

        @Override
        public boolean live() {
            return true;
        }
    }

    boolean areDue(Apt.Args args) {
        return args.wantsFreshLists() && (args.cacheValidTime() == 0 || updated + args.cacheValidTime() < now);
    }

    /** The update, and then the command that tells its time. Lists are a cache, so neither is drift. */
    List<RunCommand> update(Apt.Args args) {
        Command update = Command.script(
                        AptLists.class,
                        "apt-update.sh",
                        Integer.toString(args.updateCacheRetries()),
                        Integer.toString(Math.max(0, args.updateCacheRetryMaxDelay())),
                        Integer.toString(args.lockTimeout()))
                .within(Duration.ZERO);
        return List.of(
                new RunCommand("update apt's lists", update, Effect.NONE)
                        .setting(new Query(), new AptLists(now, now, true)),
                new RunCommand("read the age of apt's lists", new Query().command(), Effect.NONE));
    }
}
