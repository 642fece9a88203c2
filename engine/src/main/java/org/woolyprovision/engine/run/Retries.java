package org.woolyprovision.engine.run;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Expression;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.playbook.Retry;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.variables.Undecided;

/** Tries one call of a module again, by its task's {@code until}, {@code retries} and {@code delay}. */
final class Retries {
    private static final int USUAL_RETRIES = 3;
    private static final Duration USUAL_DELAY = Duration.ofSeconds(5);

    private final RunState run;
    private final Retry retry;
    private final Judge judge;
    private final Reporter reporter;
    private final int most;
    private final Duration delay;
    private long tries;

    Retries(RunState run, Retry retry, Scope scope, Judge judge, Reporter reporter) {
        this.run = run;
        this.retry = retry;
        this.judge = judge;
        this.reporter = reporter;
        this.most = retry.retries()
                .flatMap(raw -> StepSettings.resolved(raw, scope))
                .map(value -> Math.max(0, StepSettings.whole("retries", value)))
                .orElse(retry.until().isEmpty() ? 0 : USUAL_RETRIES);
        this.delay = retry.delay()
                .flatMap(raw -> StepSettings.resolved(raw, scope))
                .map(value -> StepSettings.seconds("delay", value))
                .orElse(USUAL_DELAY);
    }

    /** Tries until the result will do. {@code again} comes before each try but the first. */
    Attempt repeat(Supplier<Attempt> once, Runnable again) {
        if (most == 0) {
            return once.get();
        }
        boolean cleaningUp = run.wasInterrupted();
        while (true) {
            Attempt attempt = next(once);
            if (attempt.result().status() == Status.DEFERRED || willDo(attempt)) {
                return attempt;
            }
            if (tries > most) {
                return exhausted(attempt);
            }
            if (!Pause.of(delay, run, cleaningUp)) {
                return reword(attempt, Status.DEFERRED, "not tried again, since the run was interrupted");
            }
            reporter.triesAgain();
            again.run();
        }
    }

    /** Tries once: what the task waits for may be a change that a dry run does not make. */
    Attempt predict(Supplier<Attempt> once) {
        if (most == 0) {
            return once.get();
        }
        Attempt attempt = next(once);
        if (attempt.says("failed")) {
            return attempt;
        }
        Undecided why = new Undecided("its \"until\" does not hold yet");
        try {
            if (willDo(attempt)) {
                return attempt;
            }
        } catch (UnknownValueException e) {
            why = new Undecided(String.valueOf(e.getMessage()));
        }
        if (attempt.result().status() == Status.OK) {
            throw new UnknownValueException(why.reason());
        }
        Map<String, @Nullable Object> known = new LinkedHashMap<>(attempt.values());
        known.keySet().removeAll(Set.of("attempts", "failed"));
        return new Attempt(attempt.result(), known, Optional.of(attempt.rest().orElse(why)));
    }

    private Attempt next(Supplier<Attempt> once) {
        tries++;
        judge.counts(tries);
        return once.get().with(Map.of("attempts", tries));
    }

    private boolean willDo(Attempt attempt) {
        return retry.until().isEmpty()
                ? !Boolean.TRUE.equals(attempt.registered().get("failed"))
                : judge.holds(retry.until(), attempt.registered());
    }

    private Attempt exhausted(Attempt last) {
        // Ansible counts only the retries here, and not the first try.
        Attempt failed = last.with(Map.of("attempts", (long) most, "failed", true));
        return last.says("failed")
                ? failed
                : reword(
                        failed,
                        Status.FAILED,
                        "until does not hold after " + tries + " tries: "
                                + retry.until().stream().map(Expression::source).collect(Collectors.joining(" and ")));
    }

    private Attempt reword(Attempt attempt, Status status, String message) {
        return reporter.of(new Verdict(status, message, attempt.result().warnings(), attempt.values(), attempt.rest()));
    }
}
