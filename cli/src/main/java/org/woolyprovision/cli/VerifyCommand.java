package org.woolyprovision.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import org.woolyprovision.cli.summary.Mode;
import org.woolyprovision.engine.diagnostic.InputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "verify",
        description = "Run the sanity job on each Wooly node.",
        footer = {
            "%nWith no playbook given or in the settings, it takes site.yml, or else the bundled playbook.",
            "It chooses its own tags, and refuses --tags."
        },
        sortOptions = false,
        abbreviateSynopsis = true)
final class VerifyCommand implements Subcommand {
    @Option(
            names = "--thorough",
            order = 1,
            description = "Also prove that the pool is shared and counted. It takes what is free of it for a moment.")
    private boolean thorough;

    @Mixin
    private RunFlags flags = new RunFlags();

    @Override
    public int perform(Invocation invocation) {
        if (flags.choosesTags()) {
            throw new InputException("verify chooses its own tags", "leave out --tags; --limit chooses the nodes");
        }
        Path usual = invocation.folder().resolve("site.yml");
        Site site = Site.load(flags, false, invocation, () -> Files.exists(usual) ? usual : Bundled.sitePlaybook());
        return new Execution(invocation, Mode.VERIFY, false).perform(site.forVerifying(thorough), flags);
    }
}
