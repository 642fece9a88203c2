package org.woolyprovision.engine.playbook.load;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.UndefinedException;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.yaml.YamlNode;
import org.woolyprovision.engine.yaml.YamlNode.Entry;
import org.woolyprovision.engine.yaml.YamlNode.Mapping;
import org.woolyprovision.engine.yaml.YamlNode.Scalar;

/** Fills in the templates in the names of files and roles. What comes out is plain text, whatever it holds. */
final class Names {
    private Names() {}

    static boolean isTemplate(YamlNode node) {
        return node instanceof Scalar scalar && scalar.isTemplate();
    }

    /** For what is needed before there is any host. */
    static YamlNode atLoad(YamlNode node, Supplier<Scope> scope) {
        try {
            return isTemplate(node) ? filled(node, Values.resolve(node.raw(), scope.get())) : node;
        } catch (UndefinedException e) {
            throw node.error(
                    "this is needed before the run starts, and "
                            + e.diagnostics().get(0).summary(),
                    "use the play's or a role's variables, or -e; only include_tasks and include_role see those of a host");
        }
    }

    /** The arguments of an include for one host, without those that are omitted. */
    static Mapping forHost(Mapping arguments, Scope scope) {
        Map<String, Entry> entries = new LinkedHashMap<>();
        for (Entry entry : arguments.entries()) {
            Object value = Values.resolve(entry.value().raw(), scope);
            if (!isTemplate(entry.value())) {
                entries.put(entry.key(), entry);
            } else if (!Values.OMIT.equals(value)) {
                entries.put(entry.key(), new Entry(entry.key(), entry.keyRange(), filled(entry.value(), value)));
            }
        }
        return new Mapping(entries, arguments.range());
    }

    static Scalar filled(YamlNode node, @Nullable Object value) {
        if (value == null || value instanceof List || value instanceof Map) {
            throw node.error(
                    "this must give one name or value, and gives " + Values.typeName(value), "make it give text");
        }
        String text = Values.text(value);
        return new Scalar(text, text, true, node.range());
    }
}
