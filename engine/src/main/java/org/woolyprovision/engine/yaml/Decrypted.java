package org.woolyprovision.engine.yaml;

import java.util.Set;
import org.woolyprovision.engine.expression.Values;
import org.woolyprovision.engine.secret.Secrets;

/** Says which values of an encrypted file are secrets: all but its keys, and the words that organise its tasks. */
final class Decrypted {
    private static final Set<String> LABELS = Set.of("name", "hosts", "tags", "register", "notify", "listen");
    private static final Set<String> STEPS =
            Set.of("tasks", "pre_tasks", "post_tasks", "handlers", "block", "rescue", "always");

    private Decrypted() {}

    static void conceal(YamlNode root) {
        if (root instanceof YamlNode.Sequence) {
            steps(root);
        } else {
            values(root);
        }
    }

    private static void steps(YamlNode list) {
        for (YamlNode step : list.oneOrMany()) {
            if (!(step instanceof YamlNode.Mapping mapping)) {
                values(step);
                continue;
            }
            for (YamlNode.Entry entry : mapping.entries()) {
                if (STEPS.contains(entry.key())) {
                    steps(entry.value());
                } else if (!LABELS.contains(entry.key())) {
                    values(entry.value());
                }
            }
        }
    }

    static void values(YamlNode node) {
        if (node instanceof YamlNode.Mapping mapping) {
            mapping.entries().forEach(entry -> values(entry.value()));
        } else if (node instanceof YamlNode.Sequence sequence) {
            sequence.items().forEach(Decrypted::values);
        } else if (node instanceof YamlNode.Scalar scalar && !scalar.isNull() && !scalar.isEncrypted()) {
            Secrets.add(scalar.text());
            Secrets.add(Values.text(scalar.value()));
        }
    }
}
