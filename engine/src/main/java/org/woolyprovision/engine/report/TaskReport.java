package org.woolyprovision.engine.report;

import java.util.List;
import org.woolyprovision.engine.diagnostic.SourceRange;
import org.woolyprovision.engine.secret.Secrets;

/**
 * One task across its hosts, in inventory order.
 *
 * @param name with the role in front, as in {@code wooly_server : Write the unit}
 * @param showsDiffs whether it has {@code diff: true}, which shows them without {@code --diff}
 */
public record TaskReport(
        String play,
        String name,
        String module,
        SourceRange source,
        boolean handler,
        List<HostResult> results,
        boolean showsDiffs) {

    public TaskReport(
            String play, String name, String module, SourceRange source, boolean handler, List<HostResult> results) {
        this(play, name, module, source, handler, results, false);
    }

    public TaskReport {
        play = Secrets.mask(play);
        name = Secrets.mask(name);
    }
}
