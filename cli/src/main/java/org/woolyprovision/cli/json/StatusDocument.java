package org.woolyprovision.cli.json;

import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.wooly.survey.GpuMachine;
import org.woolyprovision.wooly.survey.NodeStatus;

/** {@code status} as JSON. */
public final class StatusDocument {
    private StatusDocument() {}

    public static Map<String, @Nullable Object> of(NodeStatus.Table table) {
        return new Fields()
                .with("rows", table.rows().stream().map(StatusDocument::row).toList())
                .with("missed", DoctorDocument.missed(table.missed()))
                .toMap();
    }

    private static Map<String, @Nullable Object> row(NodeStatus row) {
        return new Fields()
                .with("nodes", row.nodes())
                .with("state", row.state())
                .with("reason", Fields.unlessEmpty(row.reason()))
                .with("gpus", Fields.unlessEmpty(row.gpus()))
                .with("driver", Fields.unlessEmpty(row.driver()))
                .with("pool_mib", row.pool())
                .with("pool_used_mib", row.poolUsed())
                .with("pool_free_mib", Math.max(0, row.pool() - row.poolUsed()))
                .with("server", Fields.word(row.server().orElse(GpuMachine.Server.UNKNOWN)))
                .with("server_version", Fields.unlessEmpty(row.version()))
                .with(
                        "last_apply",
                        row.lastApply()
                                .map(run -> new Fields()
                                        .with("id", run.id())
                                        .with(
                                                "started",
                                                run.started()
                                                        .truncatedTo(ChronoUnit.SECONDS)
                                                        .toString())
                                        .with("user", run.user())
                                        .toMap()))
                .with("problem", Fields.unlessEmpty(row.problem()))
                .toMap();
    }
}
