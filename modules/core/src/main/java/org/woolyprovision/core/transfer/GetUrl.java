package org.woolyprovision.core.transfer;

import java.util.Optional;
import org.woolyprovision.core.file.Backups;
import org.woolyprovision.core.file.Destination;
import org.woolyprovision.core.file.FileOptions;
import org.woolyprovision.core.file.WantedMode;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Included;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.TaskFailure;

@Named("get_url")
@Doc("Downloads a file on the host, with its `curl` or `wget`.")
public final class GetUrl implements TaskModule<GetUrl.Args> {

    record Args(
            @Doc("An http, https, ftp or file address.") Url url,

            @Doc("The file; or a folder, in which the server chooses the name.")
            Destination dest,

            @Doc("`sha256:SUM` or `sha256:URL`. A file that has it is left alone, and a download must have it.")
            @Default("''")
            String checksum,

            @Doc("Whether to download even if the server has nothing newer than `dest`.") @Default("false")
            boolean force,

            @Doc(Backups.DOC) @Default("false") boolean backup,

            @Doc("The folder to download in; left out, that of `dest`.")
            Optional<HostPath> tmpDest,

            @Included UrlOptions access,
            @Included FileOptions options) {
        Args {
            Checksum.read(checksum);
            WantedMode.refusePreserve(options.mode());
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        HostPath dest = args.dest().path();
        boolean folder = host.follow(dest).kind() == Kind.DIRECTORY;
        if (!folder && args.dest().folder()) {
            throw new TaskFailure(
                    "there is no folder " + dest + ". Make it first, with \"file\" and \"state: directory\".");
        }
        Optional<Checksum> checksum = Checksum.read(args.checksum())
                .map(given -> given.lookedUp(Url.fileName(args.url().text()), args.access(), host));
        return new Download(args, checksum, host).to(dest, folder);
    }
}
