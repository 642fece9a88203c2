package org.woolyprovision.engine.module;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.woolyprovision.engine.diagnostic.Diagnostic;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Template;
import org.woolyprovision.engine.expression.Values;

/** A task's layers of arguments, lowest first. An argument hides a lower layer's, even where it gives {@code omit}. */
record LayeredArguments(ModuleSpec spec, List<ArgumentLayer> layers, SourceRange where) {
    /** Checks all that can be checked at load. */
    ModuleCall call() {
        Map<String, Argument> written = new LinkedHashMap<>();
        for (ArgumentLayer layer : layers) {
            if (layer instanceof ArgumentLayer.Written own) {
                written.putAll(own.arguments());
            }
        }
        return layers.stream().anyMatch(ArgumentLayer.Whole.class::isInstance)
                ? new ArgumentCheck(spec, where).partly(written).varying(this)
                : spec.call(written, where);
    }

    ModuleCall settle(Scope scope) {
        Map<String, Argument> chosen = new LinkedHashMap<>();
        for (ArgumentLayer layer : layers) {
            chosen.putAll(
                    layer instanceof ArgumentLayer.Whole whole
                            ? evaluate(whole, scope)
                            : ((ArgumentLayer.Written) layer).arguments());
        }
        return spec.call(chosen, where);
    }

    private Map<String, Argument> evaluate(ArgumentLayer.Whole layer, Scope scope) {
        Object value = layer.template().evaluate(scope);
        Map<String, Argument> arguments = new LinkedHashMap<>();
        if (value instanceof Map<?, ?> map) {
            // A name is filled in later, and one of these may have come from a host.
            if (map.keySet().stream().map(String::valueOf).anyMatch(Template::hasMarkup)) {
                throw new InputException(Diagnostic.of("a template gave an argument a name with markup in it")
                        .at(layer.where())
                        .withRemedy("let the template give plain names"));
            }
            // The values may have come from a host. As results of templates, they are never parsed as expressions.
            map.forEach((name, given) -> arguments.put(
                    String.valueOf(name),
                    new Argument(Template.deferred("", layer.where(), same -> given), layer.where(), layer.where())));
        } else if (!Values.OMIT.equals(value)) {
            throw new InputException(Diagnostic.of("the arguments of \"" + spec.name()
                            + "\" must be a mapping, and this is " + Values.typeName(value))
                    .at(layer.where())
                    .withRemedy("let the template give a mapping, or name each argument"));
        }
        return arguments;
    }
}
