package org.woolyprovision.engine.report;

import java.util.List;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.secret.Secrets;

/**
 * One task across its hosts, in inventory order.
 *
 * @param name with the role in front, as in {@code wooly_server : Write the unit}
 */
public record TaskReport(
        String play, String name, String module, SourceRange source, boolean handler, List<HostResult> results) {

    public TaskReport {
        play = Secrets.mask(play);
        name = Secrets.mask(name);
    }
}
