package org.woolyprovision.engine.run;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Expression;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.playbook.Task;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.variables.Position;
import org.woolyprovision.engine.variables.Undecided;
import org.woolyprovision.engine.variables.Variables;

/** Turns a module's result into a verdict, by the task's {@code changed_when} and {@code failed_when}. */
final class Judge {
    private final Variables variables;
    private final Task task;
    private final String host;
    private final Position position;
    private long attempts;

    /** {@code changed_when} or {@code failed_when} cannot be evaluated. The module has run, and its values stay. */
    static final class BadCondition extends RuntimeException {
        final InputException fault;
        final Map<String, @Nullable Object> values;

        BadCondition(InputException fault, Map<String, @Nullable Object> values) {
            super(null, null, false, false);
            this.fault = fault;
            this.values = values;
        }
    }

    Judge(Variables variables, Task task, String host, Position position) {
        this.variables = variables;
        this.task = task;
        this.host = host;
        this.position = position;
    }

    /** The conditions are to see this as the result's {@code attempts}. */
    void counts(long tries) {
        attempts = tries;
    }

    /** Whether all hold, with {@code result} under the name of the task's {@code register}. */
    boolean holds(List<Expression> conditions, Map<String, @Nullable Object> result) {
        Map<String, @Nullable Object> registered = new HashMap<>();
        task.register().ifPresent(name -> registered.put(name, result));
        Scope withResult = variables.scope(host, position.withLoopVariables(registered));
        return conditions.stream().allMatch(condition -> condition.test(withResult));
    }

    /** {@code rest} is present where a dry run left out a command that the result depends on. */
    Verdict judge(Result result, boolean changed, Optional<Undecided> rest) {
        Map<String, @Nullable Object> values = valuesOf(result, rest);
        if (Boolean.TRUE.equals(values.get("skipped"))) {
            values.put("changed", false);
            return new Verdict(Status.SKIPPED, result.message(), result.warnings(), values, rest);
        }
        values.putIfAbsent("changed", changed);
        applyConditions(values, rest);
        Status status = Boolean.TRUE.equals(values.get("failed")) ? Status.FAILED : unlessFailed(result, values);
        String message =
                status == Status.DECIDED_AT_APPLY ? "changed_when needs the command's result" : message(result, status);
        return new Verdict(status, message, result.warnings(), values, rest);
    }

    /** For a raw command in a dry run. Its {@code changed} is unknown, or all that follows from it would be drift. */
    Verdict notChecked(Result result, Undecided why) {
        Map<String, @Nullable Object> values = valuesOf(result, Optional.of(why));
        applyConditions(values, Optional.of(why));
        Status status = Boolean.TRUE.equals(values.get("failed")) ? Status.FAILED : Status.NOT_CHECKED;
        return new Verdict(status, message(result, status), result.warnings(), values, Optional.of(why));
    }

    private static Map<String, @Nullable Object> valuesOf(Result result, Optional<Undecided> rest) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>(result.values());
        if (rest.isPresent()) {
            values.put("skipped", false);
        } else {
            values.put("failed", result.verdict() == Result.Verdict.FAILED);
        }
        if (!result.message().isEmpty()) {
            values.putIfAbsent("msg", result.message());
        }
        return values;
    }

    private void applyConditions(Map<String, @Nullable Object> values, Optional<Undecided> rest) {
        if (attempts > 0) {
            values.put("attempts", attempts);
        }
        override("changed", task.changedWhen(), values, rest);
        override("failed", task.failedWhen(), values, rest);
    }

    private void override(
            String flag, List<Expression> conditions, Map<String, @Nullable Object> values, Optional<Undecided> rest) {
        if (conditions.isEmpty()) {
            return;
        }
        try {
            boolean holds = holds(conditions, rest.isPresent() ? rest.get().beyond(values) : values);
            values.put(flag, holds);
            if (flag.equals("failed")) {
                values.put("failed_when_result", holds);
            }
        } catch (InputException e) {
            values.put(flag + "_when_result", e.diagnostics().get(0).summary());
            throw new BadCondition(e, values);
        } catch (UnknownValueException e) {
            if (rest.isEmpty()) {
                throw e;
            }
            values.remove(flag);
        }
    }

    private static Status unlessFailed(Result result, Map<String, @Nullable Object> values) {
        if (result.verdict() == Result.Verdict.DEFERRED) {
            return Status.DEFERRED;
        }
        if (values.get("changed") instanceof Boolean changed) {
            return changed ? Status.CHANGED : Status.OK;
        }
        return Status.DECIDED_AT_APPLY;
    }

    private String message(Result result, Status status) {
        boolean moduleFailed = result.verdict() == Result.Verdict.FAILED;
        if (status == Status.FAILED && !moduleFailed) {
            return "failed_when holds: "
                    + task.failedWhen().stream().map(Expression::source).collect(Collectors.joining(" and "));
        }
        return moduleFailed && status != Status.FAILED ? "" : result.message();
    }
}
