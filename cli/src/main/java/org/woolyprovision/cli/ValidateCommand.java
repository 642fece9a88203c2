package org.woolyprovision.cli;

import java.util.List;
import java.util.Map;
import org.woolyprovision.cli.summary.Ending;
import org.woolyprovision.cli.terminal.Line;
import org.woolyprovision.cli.terminal.Style;
import org.woolyprovision.engine.yaml.SourceText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "validate",
        description = "Load a playbook and its inventory, and contact no host.",
        sortOptions = false,
        abbreviateSynopsis = true)
final class ValidateCommand implements Subcommand {
    @Mixin
    private RunFlags flags = new RunFlags();

    @Mixin
    private ListFlags listing = new ListFlags();

    @Override
    public int perform(Invocation invocation) {
        if (listing.isGiven()) {
            return listing.perform(flags, invocation);
        }
        Site site = Site.load(flags, true, invocation);
        site.run().validate().forEach(invocation::warn);
        String name = SourceText.nameOf(site.playbook().file());
        invocation.show(List.of(Line.of(Style.GOOD, "Valid")
                .then(": " + name + ". No host was contacted; run plan to see what would change.")));
        return invocation.end(Ending.OK, Map.of("playbook", name));
    }
}
