package org.woolyprovision.cli;

import java.time.ZoneId;
import java.util.Map;
import org.woolyprovision.cli.json.StatusDocument;
import org.woolyprovision.cli.text.StatusText;
import org.woolyprovision.wooly.survey.NodeStatus;
import org.woolyprovision.wooly.survey.Tour;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "status",
        description = "Show each node's state, GPUs, pool, server and last apply.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class StatusCommand implements Subcommand {
    @Mixin
    private ClusterFlags flags = new ClusterFlags();

    @Override
    public int perform(Invocation invocation) {
        return ClusterLook.perform(invocation, () -> {
            try (Tour tour = flags.tour(invocation, true)) {
                NodeStatus.Table table = NodeStatus.of(tour, !flags.limits());
                return () -> {
                    invocation.show(StatusText.of(table, ZoneId.systemDefault()));
                    return invocation.end(
                            ClusterLook.ending(table.missed()), Map.of("status", StatusDocument.of(table)));
                };
            }
        });
    }
}
