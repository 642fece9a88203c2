package org.woolyprovision.wooly.server;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.TaskFailure;

/** The {@code key=value} lines that a script prints. */
public record ScriptFields(Map<String, String> values) {

    public static ScriptFields of(CommandResult result, String about) {
        if (!result.succeeded()) {
            throw new TaskFailure("could not look at " + about + ": " + result.explanation());
        }
        return new ScriptFields(result.stdout()
                .lines()
                .map(line -> line.split("=", 2))
                .filter(pair -> pair.length == 2)
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (first, second) -> first)));
    }

    /** 0 if it is missing. */
    public long number(String key) {
        return get(key).filter(text -> text.matches("\\d{1,18}"))
                .map(Long::parseLong)
                .orElse(0L);
    }

    public Optional<String> get(String key) {
        return Optional.ofNullable(values.get(key));
    }
}
