package org.woolyprovision.engine.plan;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a task reports once its changes are made. The engine adds {@code changed} and {@code failed} to its values.
 * A module sets the value {@code skipped} to true if it has no work by its arguments, and {@code changed} where its changes
 * do not tell, such as for a command that never started or found nothing to do.
 *
 * @param message shown to the user unless empty, also on success
 * @param values what {@code register} keeps: null, booleans, numbers, text, lists and maps
 * @param variables set on the host for the rest of the run
 * @param owes names of handlers that this host now owes to whichever play has them
 * @param notes for a drift check, which reads those of an outcome's {@code known} result
 */
public record Result(
        Verdict verdict,
        String message,
        Map<String, @Nullable Object> values,
        Map<String, @Nullable Object> variables,
        List<String> warnings,
        List<String> owes,
        List<Note> notes) {

    public static final Result OK = new Result(Verdict.OK, "", Map.of(), Map.of(), List.of(), List.of(), List.of());

    public enum Verdict {
        OK,
        FAILED,
        /** Could not be done now, through nobody's fault. The run is incomplete, and a handler stays owed. */
        DEFERRED
    }

    public Result saying(String text) {
        return new Result(verdict, text, values, variables, warnings, owes, notes);
    }

    public Result failing(String why) {
        return new Result(Verdict.FAILED, why, values, variables, warnings, owes, notes);
    }

    public Result deferring(String why) {
        return new Result(Verdict.DEFERRED, why, values, variables, warnings, owes, notes);
    }

    public Result with(String name, @Nullable Object value) {
        return new Result(verdict, message, plus(values, name, value), variables, warnings, owes, notes);
    }

    public Result setting(String variable, @Nullable Object value) {
        return new Result(verdict, message, values, plus(variables, variable, value), warnings, owes, notes);
    }

    public Result setting(Map<String, @Nullable Object> more) {
        Map<String, @Nullable Object> all = new LinkedHashMap<>(variables);
        all.putAll(more);
        return new Result(verdict, message, values, Collections.unmodifiableMap(all), warnings, owes, notes);
    }

    public Result warning(List<String> more) {
        return new Result(
                verdict,
                message,
                values,
                variables,
                Stream.concat(warnings.stream(), more.stream()).toList(),
                owes,
                notes);
    }

    public Result owing(String handler) {
        return new Result(
                verdict,
                message,
                values,
                variables,
                warnings,
                Stream.concat(owes.stream(), Stream.of(handler)).toList(),
                notes);
    }

    public Result noting(List<? extends Note> more) {
        return new Result(
                verdict,
                message,
                values,
                variables,
                warnings,
                owes,
                Stream.<Note>concat(notes.stream(), more.stream()).toList());
    }

    private static Map<String, @Nullable Object> plus(
            Map<String, @Nullable Object> map, String key, @Nullable Object value) {
        Map<String, @Nullable Object> more = new LinkedHashMap<>(map);
        more.put(key, value);
        return Collections.unmodifiableMap(more);
    }
}
