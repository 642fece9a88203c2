package org.woolyprovision.wooly.server;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
import org.woolyprovision.engine.plan.TaskFailure;

@Named("wooly_firewall")
@Doc("Keeps one nftables table and its file as wanted, and touches no other table.")
public final class WoolyFirewall implements Rereading<WoolyFirewall.Args> {

    public record Args(
            @Doc("The table, of the family `inet`.") String table,

            @Doc("The file from which the server's unit loads it at each start.")
            HostPath path,

            @Doc("The file's text; without it the file and the table go.")
            Optional<String> rules) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        Optional<Content> wanted = args.rules().map(Content::of);
        Optional<Content> present = host.content(args.path());
        if (wanted.isEmpty() && present.isEmpty()) {
            return Outcome.of(Result.OK);
        }
        List<Change> changes = new ArrayList<>(syncing(args, wanted, host));
        if (!wanted.equals(present)) {
            changes.add(wanted.<Change>map(rules -> new Change.WriteFile(args.path(), rules, Attributes.ofMode("0644")))
                    .orElse(new Change.Remove(args.path())));
        }
        return Outcome.of(changes);
    }

    @Override
    public boolean repeats(Args args, boolean asHandler) {
        return true;
    }

    @Override
    public Outcome afterRollback(Args args, HostView host) {
        return Outcome.of(syncing(args, host.content(args.path()), host));
    }

    private static List<Change> syncing(Args args, Optional<Content> rules, HostView host) {
        Content text = rules.orElse(Content.of(""));
        return host.read(new IsLoaded(args.table(), text))
                ? List.of()
                : List.of(new Change.RunCommand(
                        (rules.isPresent() ? "load" : "delete") + " the nftables table " + args.table(),
                        Command.script(WoolyFirewall.class, "firewall.sh", "load", args.table())
                                .withInput(text),
                        Change.Effect.DECLARED));
    }

    private record IsLoaded(String table, Content rules) implements Fact<Boolean> {

        @Override
        public Command command() {
            return Command.script(WoolyFirewall.class, "firewall.sh", "compare", table)
                    .withInput(rules);
        }

        @Override
        public Boolean parse(CommandResult result) {
            if (!result.succeeded()) {
                throw new TaskFailure("nft does not take the firewall's rules: " + result.explanation()
                        + "\nInstall nftables and check wooly_firewall_allow, or set wooly_firewall to false.");
            }
            return result.stdout().strip().equals("same");
        }

        @Override
        public boolean live() {
            return true;
        }
    }
}
