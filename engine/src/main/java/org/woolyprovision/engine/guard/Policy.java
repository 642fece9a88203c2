package org.woolyprovision.engine.guard;

import java.time.Duration;
import java.util.Locale;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.expression.Scope;
import org.woolyprovision.engine.expression.Values;

/**
 * What the variables say about a rollout.
 *
 * @param prefix what their names start with
 * @param holdNodes how many busy hosts may be held at a time
 * @param batch a number of hosts, or a percentage of those that have to change
 */
public record Policy(String prefix, OnBusy onBusy, int holdNodes, Duration holdWait, int batch, boolean percent) {
    public enum OnBusy {
        DEFER,
        HOLD,
        FORCE
    }

    public static Policy read(String prefix, Scope scope) {
        String onBusy = setting(scope, prefix + "_on_busy", "defer", "defer|hold|force", "defer, hold or force");
        String nodes = setting(scope, prefix + "_hold_nodes", "2", "[1-9]\\d{0,5}", "a number of nodes, from 1");
        String wait = setting(scope, prefix + "_hold_wait", "600", "\\d{1,8}", "a number of seconds");
        String batch = setting(
                scope,
                prefix + "_batch",
                "25%",
                "[1-9]\\d{0,5}|([1-9]\\d?|100)%",
                "a number of nodes, or a share such as \"25%\"");
        return new Policy(
                prefix,
                OnBusy.valueOf(onBusy.toUpperCase(Locale.ROOT)),
                Integer.parseInt(nodes),
                Duration.ofSeconds(Long.parseLong(wait)),
                Integer.parseInt(batch.replace("%", "")),
                batch.endsWith("%"));
    }

    private static String setting(Scope scope, String name, String usual, String form, String wanted) {
        Object value = scope.has(name) ? scope.get(name) : null;
        String text = value == null ? usual : Values.text(value).strip();
        if (!text.matches(form)) {
            throw new InputException(name + " cannot be \"" + text + "\"", "set it to " + wanted);
        }
        return text;
    }

    int batchOf(int hosts) {
        return percent ? Math.max(1, hosts * batch / 100) : batch;
    }
}
