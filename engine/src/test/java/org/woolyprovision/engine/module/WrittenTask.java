package org.woolyprovision.engine.module;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.yaml.Yaml;

/** A module called as a playbook calls it, for tests. It is a module itself, whose argument is a {@link Variables}. */
public record WrittenTask(ModuleCall call) implements TaskModule<WrittenTask.Variables> {
    public record Variables(Map<String, ?> values, SearchPath searchPath) {
        public static final Variables NONE = new Variables(Map.of(), new SearchPath(List.of()));
    }

    /** The task is on line 1, and each argument on a line of its own after it. */
    public static WrittenTask of(ModuleRegistry registry, String module, Map<?, ?> raw) {
        Map<String, Argument> arguments = new LinkedHashMap<>();
        raw.forEach((name, value) -> {
            int line = arguments.size() + 2;
            arguments.put((String) name, new Argument(value, place(line, 3), place(line, 20)));
        });
        return new WrittenTask(registry.find(module).orElseThrow().call(arguments, place(1, 1)));
    }

    /** {@code arguments} is a YAML mapping without its braces. */
    public static WrittenTask of(ModuleRegistry registry, String module, String arguments) {
        return of(registry, module, (Map<?, ?>) Yaml.value("{" + arguments + "}", "task.yml"));
    }

    private static SourceRange place(int line, int column) {
        return new SourceRange("task.yml", line, column, 1, "");
    }

    @Override
    public Outcome plan(Variables variables, HostView host) {
        return call.bind(Scope.of(variables.values()), variables.searchPath()).plan(host);
    }
}
