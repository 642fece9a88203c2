package org.woolyprovision.core.transfer;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.woolyprovision.core.command.PathInfo;
import org.woolyprovision.core.file.FileOptions;
import org.woolyprovision.core.file.LocalFiles;
import org.woolyprovision.core.file.Places;
import org.woolyprovision.core.file.WantedMode;
import org.woolyprovision.engine.diagnostic.InputException;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Expansion;
import org.woolyprovision.engine.module.Included;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.SourceName;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

@Named("unarchive")
@Doc("Unpacks a tar or zip archive on the host, with its GNU `tar` or `unzip`.")
public final class Unarchive implements TaskModule<Unarchive.Args> {
    private static final int MAGIC_LENGTH = 6;
    private static final double MOST_BYTES = 1L << 40;

    record Args(
            @Doc("The archive; with `remote_src`, a path on the host or a URL.")
            SourceName src,

            @Doc("The folder to unpack in, which must exist.")
            HostPath dest,

            @Doc("Whether the host has `src`, or downloads it.")
            Optional<Boolean> remoteSrc,

            @Doc("The opposite of `remote_src`.") Optional<Boolean> copy,
            @Doc("The task is skipped if this path exists.") Optional<HostPath> creates,

            @Doc("Whether to report the members as `files`.") @Default("false")
            boolean listFiles,

            @Doc("Whether to decrypt a `src` that is in the vault.") @Default("true")
            boolean decrypt,

            @Doc(UrlOptions.CERTIFICATES) @Default("true") boolean validateCerts,

            @Doc("Has no effect, since no file is read into memory.")
            Optional<Integer> ioBufferSize,

            @Included Selection selection,
            @Included FileOptions options) {
        Args {
            if (remoteSrc.isPresent() && copy.isPresent()) {
                throw new IllegalArgumentException("give \"remote_src\" or \"copy\", not both");
            }
            WantedMode.refusePreserve(options.mode());
        }

        boolean isRemote() {
            return remoteSrc.orElse(!copy.orElse(true));
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        if (args.creates().filter(path -> host.follow(path).exists()).isPresent()) {
            return Outcome.of(Result.OK
                    .with("skipped", true)
                    .with("msg", "skipped, since " + args.creates().get() + " exists"));
        }
        Source source = args.isRemote() ? remote(args, host) : local(args);
        if (host.follow(args.dest()).kind() != Kind.DIRECTORY) {
            throw new TaskFailure(
                    "there is no folder " + args.dest() + ". Make it first, with \"file\" and \"state: directory\".");
        }
        HostPath dest = host.resolve(args.dest());
        String start = HexFormat.of().formatHex(source.first(MAGIC_LENGTH, host));
        Archive archive = start.matches("504b0[35]0[46].*")
                ? Zip.survey(source, args.selection(), host)
                : Tar.survey(source, start, dest, args.selection(), host);
        if (archive.members().stream().mapToDouble(Member::size).sum() > MOST_BYTES) {
            throw new TaskFailure(source.shown()
                    + " unpacks to more than 1 TiB. Check where it came from, or unpack it with \"command\".");
        }
        Unpacking unpacking = new Unpacking(archive, dest, args.options(), host);
        Result named = Result.OK
                .with("handler", archive.handler())
                .with("dest", args.dest().text())
                .with("src", source.shown());
        Result known = args.listFiles()
                ? named.with(
                        "files", archive.members().stream().map(Member::listed).toList())
                : named;
        List<Change> changes = unpacking.changes(source);
        if (!unpacking.unpacks()) {
            return Outcome.of(changes).reporting(Places.withAttributes(known, args.dest(), changes, host));
        }
        return Outcome.of(changes).reporting(known).then(results -> conclude(known, source, results));
    }

    private static Result conclude(Result known, Source source, List<CommandResult> results) {
        CommandResult last = results.get(results.size() - 1);
        Result result = known.with(
                "extract_results",
                Map.of(
                        "rc",
                        (long) last.exitCode(),
                        "out",
                        "",
                        "err",
                        Response.of(last).problem()));
        if (last.succeeded()) {
            return PathInfo.add(result, last.stdout());
        }
        return result.with("changed", results.size() > 1)
                .failing("failed to unpack " + source.shown() + ": "
                        + Response.of(last).problem());
    }

    private static Source local(Args args) {
        if (Url.is(args.src().written())) {
            throw new InputException("\"src\" is a URL", "set \"remote_src: true\", so that the host downloads it");
        }
        Path file = args.src().find().path();
        if (!Files.isRegularFile(file)) {
            throw new InputException(file + " is not a file", "name an archive, or copy a folder with \"copy\"");
        }
        return Source.of(args.src().written(), LocalFiles.content(file, args.decrypt()));
    }

    private static Source remote(Args args, HostView host) {
        String written = args.src().written();
        Optional<Url> url = Optional.of(written).filter(Url::is).map(Url::parse);
        if (url.isPresent() && url.get().file().isEmpty()) {
            return Source.of(url.get(), UrlOptions.usual(args.validateCerts()), Map.of());
        }
        HostPath path =
                host.resolve(url.flatMap(Url::file).orElseGet(() -> new HostPath(Expansion.expand(written, host))));
        // The checksum ties a saved plan to this very archive.
        if (host.checksum(path).isEmpty()) {
            throw new TaskFailure("the host has no file " + written + ". Check \"src\", or leave out \"remote_src\".");
        }
        return host.stat(path).inode().isPlanned()
                ? Source.of(path.text(), host.content(path).orElseThrow())
                : Source.of(path);
    }
}
