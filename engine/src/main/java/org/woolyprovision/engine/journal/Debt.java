package org.woolyprovision.engine.journal;

import java.util.Collection;
import java.util.List;
import org.woolyprovision.engine.plan.HostPath;

/**
 * A handler that a change has called for, and that has not run yet.
 *
 * @param host the inventory name under which it became owed
 */
public record Debt(String handler, String host) {

    public static String toJson(Collection<Debt> debts) {
        List<StoredJson> owed = debts.stream()
                .map(debt -> new StoredJson().with("handler", debt.handler).with("host", debt.host))
                .toList();
        return StoredJson.document().with("owed", owed).line();
    }

    public static List<Debt> parse(HostPath file, String text) {
        return StoredJson.read(
                file,
                text,
                json -> json.list("owed", StoredJson.class).stream()
                        .map(debt -> new Debt(debt.text("handler"), debt.text("host")))
                        .toList());
    }
}
