package org.woolyprovision.slurm.module;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.slurm.cluster.Cluster;
import org.woolyprovision.slurm.cluster.ClusterNode;
import org.woolyprovision.slurm.cluster.ClusterPartition;
import org.woolyprovision.slurm.cluster.LiveNode;
import org.woolyprovision.slurm.config.Gres;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;

@Named("slurm_cluster_facts")
@Doc("Reads the cluster's nodes and partitions from the files and the controller. Run it once, on the controller.")
public final class SlurmClusterFactsModule implements TaskModule<SlurmClusterFactsModule.Args> {

    public record Args(
            @Doc(SlurmHost.CONF_DOC) Optional<HostPath> conf,
            @Doc(SlurmHost.BIN_DIR_DOC) Optional<HostPath> binDir,

            @Doc("If false, only the files are read, and the controller is taken to have read them.") @Default("true")
            boolean askController) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        Cluster cluster = Cluster.lately(host, slurm, args.askController());
        SlurmConf conf = HostFiles.of(host, slurm).meaningOf(slurm.requireConf());

        Map<String, Object> nodes = new LinkedHashMap<>();
        cluster.nodes().forEach((name, node) -> nodes.put(name, values(node, conf, args.askController())));
        Map<String, Object> partitions = new LinkedHashMap<>();
        cluster.partitions().forEach((name, partition) -> partitions.put(name, values(partition)));
        return Outcome.of(Result.OK
                .with("task_prolog", cluster.taskProlog())
                .with("gres_types", cluster.gresTypes())
                .with("select_type", cluster.selectType())
                .with("select_parameters", cluster.selectParameters())
                .with("configless", conf.isConfigless())
                .with("nodes", nodes)
                .with(
                        "not_responding",
                        cluster.live().nodes().values().stream()
                                .filter(node -> node.state().contains("NOT_RESPONDING"))
                                .map(LiveNode::name)
                                .toList())
                .with("partitions", partitions)
                .with("live_task_prolog", args.askController() ? cluster.live().taskProlog() : cluster.taskProlog())
                .with("live_gres_types", args.askController() ? cluster.live().gresTypes() : cluster.gresTypes()));
    }

    private static Map<String, Object> values(ClusterNode node, SlurmConf conf, boolean asked) {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("gres", node.gres());
        List<Gres> items = Objects.requireNonNull(conf.nodes().get(node.name())).gres();
        values.put("typed_gres", Gres.byType(items));
        values.put(
                "retyped", node.live().filter(live -> live.isRetypedBy(items)).isPresent());
        values.put("features", node.features());
        values.put("cpus", node.cpus());
        values.put("real_memory", node.realMemory());
        values.put("partitions", node.partitions());
        values.put("state", node.live().map(LiveNode::state).orElse(List.of()));
        values.put("reason", node.live().map(LiveNode::reason).orElse(""));
        values.put("gres_used", node.live().map(LiveNode::gresUsed).orElse(Map.of()));
        values.put("live_gres", node.live().map(LiveNode::gres).orElse(asked ? Map.of() : node.gres()));
        values.put("live_features", node.live().map(LiveNode::features).orElse(asked ? List.of() : node.features()));
        return values;
    }

    private static Map<String, Object> values(ClusterPartition partition) {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("nodes", partition.nodes());
        values.put("default", partition.isDefault());
        values.put("state", partition.state());
        values.put("oversubscribe", partition.oversubscribe());
        values.put("has_default_memory", partition.hasDefaultMemory());
        return values;
    }
}
