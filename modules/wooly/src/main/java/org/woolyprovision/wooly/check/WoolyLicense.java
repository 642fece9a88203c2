package org.woolyprovision.wooly.check;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.MissingSourceException;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.SourceName;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("wooly_license")
@Doc("Checks that the licence is on the control machine. It contacts nothing.")
public final class WoolyLicense implements TaskModule<WoolyLicense.Args> {
    private static final String REMEDY =
            "set wooly_license_file to the license.json that WoolyAI sent you, in inventory/group_vars/all.yml";

    public record Args(@Doc("The licence.") Optional<SourceName> file) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        SourceName name = args.file().orElseThrow(() -> new InputException("wooly_license_file is not set", REMEDY));
        Path file;
        try {
            file = name.find().path();
        } catch (MissingSourceException e) {
            throw new InputException(
                    "the licence " + name.written() + " was not found",
                    REMEDY + "; a relative path starts beside your playbook");
        }
        if (!Files.isRegularFile(file) || Content.of(file).text().isBlank()) {
            throw new InputException("the licence " + name.written() + " is empty, or not a file", REMEDY);
        }
        return Outcome.of(Result.OK);
    }
}
