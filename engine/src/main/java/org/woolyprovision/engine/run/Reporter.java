package org.woolyprovision.engine.run;

import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.UnknownValueException;
import org.woolyprovision.engine.module.MissingSourceException;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.playbook.Keywords.Setting;
import org.woolyprovision.engine.report.ChangeReport;
import org.woolyprovision.engine.report.HostResult;
import org.woolyprovision.engine.report.Status;
import org.woolyprovision.engine.transport.UnreachableException;
import org.woolyprovision.engine.variables.Undecided;

/** Words what came of one step on one host, and applies {@code no_log} and the {@code ignore_} keywords to it. */
final class Reporter {
    private final RunState run;
    private final String host;
    private final Optional<String> item;
    private final SourceRange source;
    private final StepSettings settings;
    private String target;
    private List<ChangeReport> earlier = List.of();
    private List<ChangeReport> made = List.of();

    Reporter(RunState run, String host, Optional<String> item, SourceRange source, StepSettings settings) {
        this.run = run;
        this.host = host;
        this.target = host;
        this.item = item;
        this.source = source;
        this.settings = settings;
    }

    void worksOn(String other) {
        target = other;
    }

    void made(List<ChangeReport> changes) {
        made = Stream.concat(earlier.stream().filter(change -> !changes.contains(change)), changes.stream())
                .toList();
    }

    /** What the tries so far have changed stays in the report. */
    void triesAgain() {
        earlier = made;
    }

    Attempt of(Verdict verdict) {
        return finish(verdict, List.of());
    }

    Attempt skipped(Map<String, Object> more) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put("changed", false);
        values.put("skipped", true);
        values.putAll(more);
        return of(new Verdict(Status.SKIPPED, "", List.of(), values, Optional.empty()));
    }

    Attempt undecided(Undecided why) {
        return of(new Verdict(Status.DECIDED_AT_APPLY, why.reason(), List.of(), Map.of(), Optional.of(why)));
    }

    Attempt explain(RuntimeException fault) {
        String message = String.valueOf(fault.getMessage());
        if (fault instanceof Judge.BadCondition bad) {
            return explain(bad.fault).with(bad.values).with(Map.of("failed", true));
        }
        if (fault instanceof TimeLimit.Exceeded exceeded) {
            return failed(Status.FAILED, message, List.of())
                    .with(Map.of("timedout", Map.of("period", exceeded.seconds)));
        }
        if (fault instanceof UnknownValueException) {
            // A real run must never pass over a task in silence.
            return run.predicts()
                    ? undecided(new Undecided(message))
                    : failed(Status.FAILED, "a change that check_mode left out is needed: " + message, List.of());
        }
        if (fault instanceof MissingSourceException missing && run.predicts() && run.localFiles.mayExplain(missing)) {
            return undecided(new Undecided("an earlier task may make the file that this one reads"));
        }
        if (fault instanceof InputException input) {
            List<Diagnostic> faults =
                    input.diagnostics().stream().map(each -> each.orAt(source)).toList();
            return failed(Status.FAILED, faults.get(0).summary(), faults);
        }
        if (fault instanceof UnreachableException) {
            return failed(Status.UNREACHABLE, message, List.of());
        }
        // A fault in one module must not take down a run that is half way through a cluster.
        boolean expected = fault instanceof TaskFailure || fault instanceof UncheckedIOException;
        return failed(Status.FAILED, expected ? message : Faults.describe(fault), List.of());
    }

    private Attempt failed(Status status, String message, List<Diagnostic> faults) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put("changed", false);
        values.put(status == Status.UNREACHABLE ? "unreachable" : "failed", true);
        values.put("msg", message);
        return finish(new Verdict(status, message, List.of(), values, Optional.empty()), faults);
    }

    private Attempt finish(Verdict verdict, List<Diagnostic> faults) {
        Status status = verdict.status();
        HostResult result =
                new HostResult(host, target, item, status, verdict.message(), faults, verdict.warnings(), made);
        if (settings.isOn(Setting.NO_LOG, true)) {
            result = Secrecy.hide(result);
        }
        boolean ignored = (status == Status.FAILED && settings.isOn(Setting.IGNORE_ERRORS, false))
                || (status == Status.UNREACHABLE && settings.isOn(Setting.IGNORE_UNREACHABLE, false));
        return new Attempt(ignored ? result.withStatus(Status.IGNORED) : result, verdict.values(), verdict.rest());
    }
}
