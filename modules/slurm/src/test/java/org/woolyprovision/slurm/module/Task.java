package org.woolyprovision.slurm.module;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.module.Argument;
import org.woolyprovision.engine.module.ModuleRegistry;
import org.woolyprovision.engine.module.SearchPath;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.yaml.Yaml;

/** Calls a module as a playbook does: by its name, with arguments in YAML. */
final class Task implements TaskModule<Task.Args> {
    private static final ModuleRegistry MODULES = ModuleRegistry.load();
    private static final SourceRange PLACE = new SourceRange("site.yml", 1, 1, 1, "");

    record Args(String module, String yaml, Map<String, String> more) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Map<String, Argument> arguments = new LinkedHashMap<>();
        for (Map<?, ?> part : List.of((Map<?, ?>) Yaml.value(args.yaml(), "site.yml"), args.more())) {
            part.forEach((name, value) -> arguments.put((String) name, new Argument(value, PLACE, PLACE)));
        }
        return MODULES.find(args.module())
                .orElseThrow()
                .call(arguments, PLACE)
                .bind(Scope.of(Map.of()), new SearchPath(List.of()))
                .plan(host);
    }
}
