package org.woolyprovision.wooly.prolog;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.slurm.cluster.LiveCluster;
import org.woolyprovision.slurm.config.SlurmConf;
import org.woolyprovision.slurm.host.HostFiles;
import org.woolyprovision.slurm.host.SlurmHost;
import org.woolyprovision.slurm.hostlist.Hostlist;

@Named("wooly_prolog_plan")
@Doc(
        "On the controller: fails if a job could reach a node without a script that `slurm.conf` is to name. Registers the site's `own` scripts, the `memos` of them, the `retired` paths, the nodes to `hold`, the held ones that are `excused`, and the `ledger`'s new text.")
public final class WoolyPrologPlan implements TaskModule<WoolyPrologPlan.Args> {

    private static final Pattern SITE_SCRIPT = Pattern.compile("(?m)^site(?:_prolog)?='?(.*?)'?$");

    public record Args(
            @Doc("Our scripts, by `TaskProlog`, `Prolog` or `Epilog`.")
            Map<String, HostPath> scripts,

            @Doc("Which nodes get them. Without it, the controller is not asked and no node is judged.")
            Optional<Coverage> coverage,

            @Doc("The file that remembers which nodes have them. The memos of the site's own are beside it.")
            HostPath ledger,

            @Doc("A task prolog from the vendor's guide, which counts as an earlier one of ours.")
            Optional<HostPath> adopted,

            @Doc("The pool's GRES name.") String gres,

            @Doc("The nodes that this run has held. If given, it is too late to hold any other.")
            Optional<List<String>> held,

            @Doc("Whether to go on, as a drift check does, where a run would stop.") @Default("false")
            boolean lenient,

            @Doc(SlurmHost.CONF_DOC) Optional<HostPath> conf,

            @Doc(SlurmHost.BIN_DIR_DOC) Optional<HostPath> binDir,

            @Doc("Whether this is a node, which without a memo goes by what its own scripts call.") @Default("false")
            boolean onNode) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        SlurmHost slurm = SlurmHost.on(host, args.conf(), args.binDir());
        SlurmConf conf = HostFiles.of(host, slurm).meaningOf(slurm.requireConf());
        PrologRecord recorded = PrologRecord.read(host, args.ledger());
        Chains chains = Chains.of(
                args.scripts(),
                conf,
                key -> host.content(HostFiles.beside(args.ledger(), key.memo))
                        .map(Content::text)
                        .orElseGet(() -> args.onNode() ? calledBy(args.scripts().get(key.key), host) : ""),
                args.adopted()
                        .filter(path -> !recorded.knows(path.text()))
                        .map(path -> recorded.with(path.text(), new PrologRecord.Entry(Set.of(), "")))
                        .orElse(recorded),
                args.gres());
        Result result = Result.OK
                .with("own", chains.own())
                .with(
                        "memos",
                        Stream.of(ScriptKey.values())
                                .map(key -> memo(key, chains, conf))
                                .toList())
                .with("retired", chains.retired());
        if (args.coverage().isEmpty() || args.scripts().isEmpty()) {
            return Outcome.of(result.with("ledger", chains.afterRetiring().text()));
        }

        Coverage coverage = args.coverage().get();
        LiveCluster live = host.readRecent(LiveCluster.whole(slurm));
        Set<String> held = new TreeSet<>(Hold.nodes(host, slurm));
        args.held().ifPresent(held::addAll);
        Gaps gaps = new Gaps(
                coverage,
                Roster.of(conf.nodes(), live.nodes(), coverage.listing()),
                chains.nodesWithAll(),
                held,
                args.scripts().entrySet().stream()
                        .allMatch(script -> script.getValue()
                                .text()
                                .equals(
                                        script.getKey().equals(ScriptKey.TASK_PROLOG.key)
                                                ? live.taskProlog()
                                                : conf.value(script.getKey()).orElse(""))));
        result = result.with("hold", List.copyOf(gaps.toHold()))
                .with("excused", List.copyOf(gaps.excused()))
                .with("ledger", chains.givenTo(gaps.having()).text());
        if (!args.lenient()) {
            gaps.obstacle().or(() -> tooLate(args, gaps)).ifPresent(why -> {
                throw new TaskFailure(why);
            });
        }
        return Outcome.of(args.held().isPresent() ? result.warning(gaps.warnings()) : result);
    }

    /** As the templates spell it. */
    private static String calledBy(@Nullable HostPath script, HostView host) {
        return Optional.ofNullable(script)
                .flatMap(host::content)
                .flatMap(
                        content -> SITE_SCRIPT.matcher(content.text()).results().findFirst())
                .map(line -> line.group(1))
                .orElse("");
    }

    /** {@code stale} is for a script that the site has given up. */
    private static Map<String, Object> memo(ScriptKey each, Chains chains, SlurmConf conf) {
        String own = chains.own().getOrDefault(each.key, "");
        HostPath ours = chains.wanted().get(each.key);
        return Map.of(
                "name",
                each.memo,
                "wanted",
                ours != null,
                "stale",
                ours != null && own.isEmpty() && !each.valueIn(conf).equals(ours.text()),
                "text",
                ours == null || own.isEmpty()
                        ? ""
                        : "# The site's own " + each.key
                                + ", which WoolyAI's calls. Edit the next line and apply to change it.\n" + own + "\n");
    }

    private static Optional<String> tooLate(Args args, Gaps gaps) {
        return args.held()
                .filter(held -> !gaps.toHold().isEmpty())
                .map(
                        held -> Hostlist.compress(gaps.toHold())
                                + " may lack the task prolog and is not held, so slurm.conf was not made to name it. Apply again, with all tags.");
    }
}
