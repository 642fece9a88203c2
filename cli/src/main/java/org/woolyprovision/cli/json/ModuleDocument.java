package org.woolyprovision.cli.json;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.module.ArgumentDescription;
import org.woolyprovision.engine.module.ModuleSpec;

/** A module's reference as JSON. */
public final class ModuleDocument {
    private ModuleDocument() {}

    public static Map<String, @Nullable Object> of(ModuleSpec module) {
        return new Fields()
                .with("name", module.name())
                .with("aliases", module.names().stream().skip(1).toList())
                .with("description", module.doc())
                .with("free_form", module.freeForm())
                .with("takes_other_arguments", module.takesOtherArguments())
                .with(
                        "arguments",
                        module.arguments().stream()
                                .map(ModuleDocument::argument)
                                .toList())
                .toMap();
    }

    private static Map<String, @Nullable Object> argument(ArgumentDescription argument) {
        return new Fields()
                .with("name", argument.name())
                .with("aliases", argument.aliases())
                .with("description", argument.doc())
                .with("type", argument.type())
                .with("choices", argument.choices())
                .with("required", argument.required())
                .with("default", argument.defaultValue())
                .toMap();
    }
}
