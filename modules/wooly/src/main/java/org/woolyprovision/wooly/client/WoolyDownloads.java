package org.woolyprovision.wooly.client;

import java.util.ArrayList;
import java.util.List;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

/** The record is on the controller, so that it holds for every admin's machine, whatever is in its cache. */
@Named("wooly_downloads")
@Doc("On the controller: records the checksums of downloaded libraries, and fails if an address now gives others.")
public final class WoolyDownloads implements TaskModule<WoolyDownloads.Args> {

    private static final String HEADER = """
            # Written by wooly-provision, format 1. Each line has the checksum of a library, a digest of the address that it
            # came from, its name, and that address without any token. A download that differs from its line is refused.
            """;

    public record Args(
            @Doc("Where the nodes' libraries come from. Local sources are passed over.")
            List<ClientSource> sources,

            @Doc("The record.") HostPath record) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        List<String> before = host.content(args.record())
                .map(Content::text)
                .orElse("")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .toList();
        List<String> lines = new ArrayList<>(before);
        for (ClientSource source : args.sources()) {
            source.address()
                    .ifPresent(address -> source.libraries().forEach((name, file) -> {
                        String shown = address.toString().replaceFirst("\\?.*", "");
                        String origin = " "
                                + Content.of(address.toString()).sha256().substring(0, 12) + " " + name + " " + shown;
                        String line = Content.of(file).sha256() + origin;
                        if (lines.contains(line)) {
                            return;
                        }
                        if (lines.removeIf(other -> other.endsWith(origin))
                                && source.checksums().isEmpty()) {
                            throw new TaskFailure(
                                    name + " from " + shown + " is not the file that it was when " + args.record()
                                            + " recorded it. Nothing was changed.\nTo download it again, delete "
                                            + file.getParent()
                                            + ". If you trust the new files, give their checksums in wooly_client_checksums.");
                        }
                        lines.add(line);
                    }));
        }
        return lines.equals(before)
                ? Outcome.of(Result.OK)
                : Outcome.of(new Change.WriteFile(
                        args.record(),
                        Content.of(HEADER + String.join("\n", lines) + "\n"),
                        Attributes.ofMode("0644")));
    }
}
