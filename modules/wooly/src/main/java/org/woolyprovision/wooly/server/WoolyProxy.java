package org.woolyprovision.wooly.server;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.Rereading;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

/** Docker's daemon does the pulling, and takes a proxy only as it starts. That ends its containers. */
@Named("wooly_proxy")
@Doc("Gives Docker's daemon a proxy, or takes ours away. It restarts Docker only while no container runs.")
public final class WoolyProxy implements Rereading<WoolyProxy.Args> {

    public record Args(
            @Doc("The drop-in of `docker.service`.") HostPath path,
            @Doc("The proxy; without it the drop-in goes.") Optional<Proxy> proxy) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Optional<Content> wanted = args.proxy().map(WoolyProxy::dropIn);
        Optional<Content> present = host.content(args.path());
        if (wanted.isEmpty() && present.isEmpty()) {
            return Outcome.of(Result.OK);
        }
        List<Change> changes = new ArrayList<>();
        HostPath folder = args.path().parent().orElseThrow();
        if (wanted.isEmpty()) {
            changes.add(new Change.Remove(host.list(folder).size() == 1 ? folder : args.path()));
        } else if (!wanted.equals(present)) {
            if (!host.follow(folder).exists()) {
                changes.add(new Change.MakeDirectory(folder, Attributes.ofMode("0755")));
            }
            changes.add(new Change.WriteFile(args.path(), wanted.get(), Attributes.ofMode("0600")));
        }
        return restarting(changes, wanted, host);
    }

    @Override
    public boolean repeats(Args args, boolean asHandler) {
        return true;
    }

    @Override
    public Outcome afterRollback(Args args, HostView host) {
        return restarting(new ArrayList<>(), host.content(args.path()), host);
    }

    private static Outcome restarting(List<Change> changes, Optional<Content> dropIn, HostView host) {
        ScriptFields daemon = host.read(new Daemon());
        Optional<String> mark = dropIn.map(file -> file.text().replaceFirst("(?s).*WOOLY_PROXY=(\\w*).*", "$1"));
        if (daemon.get("running").isEmpty() || daemon.get("mark").equals(mark)) {
            return Outcome.of(changes);
        }
        if (daemon.number("containers") > 0) {
            return Outcome.of(changes)
                    .reporting(
                            Result.OK.warning(
                                    List.of(
                                            "Docker keeps its earlier proxy setting until it is restarted, which would end its containers.\n"
                                                    + "Run \"systemctl daemon-reload && systemctl restart docker\" when the node is idle.")));
        }
        changes.add(new Change.RunCommand(
                "restart Docker, which runs no container",
                Command.script(WoolyProxy.class, "proxy.sh", "restart"),
                Change.Effect.DECLARED));
        return Outcome.of(changes);
    }

    /** The mark tells which settings the running daemon has. Any user can ask systemd for the variables themselves. */
    private static Content dropIn(Proxy proxy) {
        Map<String, String> environment = proxy.environment();
        environment.put(
                "WOOLY_PROXY", Content.of(environment.toString()).sha256().substring(0, 12));
        return Content.of(environment.entrySet().stream()
                .map(variable -> "Environment=\"" + variable.getKey() + "="
                        + variable.getValue().replace("%", "%%") + "\"\n")
                .collect(Collectors.joining(
                        "", "# Written by wooly-provision; change its variables, not this file.\n[Service]\n", "")));
    }

    private record Daemon() implements Fact<ScriptFields> {

        @Override
        public Command command() {
            return Command.script(WoolyProxy.class, "proxy.sh", "look");
        }

        @Override
        public ScriptFields parse(CommandResult result) {
            return ScriptFields.of(result, "Docker's daemon");
        }

        @Override
        public boolean live() {
            return true;
        }
    }
}
