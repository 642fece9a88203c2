package org.woolyprovision.core.transfer;

import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.core.command.PathInfo;
import org.woolyprovision.core.file.Backups;
import org.woolyprovision.core.file.Digests;
import org.woolyprovision.core.file.Places;
import org.woolyprovision.engine.plan.Change;
import org.woolyprovision.engine.plan.Change.Effect;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;
import org.woolyprovision.engine.shell.ShellWords;

/** Decides whether {@code get_url} has to download, and how the file then takes its place. */
record Download(GetUrl.Args args, Optional<Checksum> checksum, HostView host) {
    private static final int WRONG_CHECKSUM = 3;
    private static final DateTimeFormatter HTTP_DATE = DateTimeFormatter.ofPattern(
                    "EEE, dd MMM uuuu HH:mm:ss 'GMT'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    Outcome to(HostPath dest, boolean folder) {
        Optional<HostPath> local = args.url().file();
        if (!folder) {
            return local.isPresent() ? copy(local.get(), dest) : ifNeeded(dest, !args.force());
        }
        if (local.isPresent()) {
            return copy(local.get(), inside(dest, Url.fileName(args.url().text())));
        }
        CommandResult start = source(Map.of()).ask(host, List.of("first_bytes", "1"));
        Response response = Response.of(start);
        return response.refused() || (response.failed() && start.stdout().isEmpty())
                ? Outcome.of(failure(dest, response))
                : ifNeeded(inside(dest, response.fileName(args.url())), false);
    }

    private static HostPath inside(HostPath folder, String name) {
        if (name.matches("\\.\\.?|(?s).*\\p{Cntrl}.*")) {
            throw new TaskFailure("the server's name for the file is not one for a file. Name the file in \"dest\".");
        }
        return folder.resolve(name);
    }

    private Outcome ifNeeded(HostPath dest, boolean onlyIfNewer) {
        if (!isFile(dest) || checksum.filter(sum -> !sum.holdsFor(dest, host)).isPresent()) {
            return download(dest);
        }
        if (checksum.isPresent() && !args.force()) {
            return alreadyThere(dest);
        }
        CommandResult probe = source(
                        onlyIfNewer
                                ? Map.of(
                                        "If-Modified-Since",
                                        HTTP_DATE.format(host.follow(dest).modified()))
                                : Map.of())
                .ask(host, List.of("digest"));
        Response response = Response.of(probe);
        if (response.status() == Response.NOT_MODIFIED) {
            return settled(dest, List.of(), answered(base(dest), response));
        }
        if (response.failed()) {
            return Outcome.of(failure(dest, response));
        }
        return probe.stdout().startsWith(host.checksum(dest).orElseThrow())
                ? settled(
                        dest,
                        args.options().on(host.resolve(dest), host),
                        withSums(answered(base(dest), response), dest, dest))
                : download(dest);
    }

    private Outcome alreadyThere(HostPath dest) {
        List<Change> changes = args.options().on(host.resolve(dest), host);
        return settled(
                dest,
                changes,
                base(dest)
                        .with(
                                "msg",
                                "file already exists" + (changes.isEmpty() ? "" : " but file attributes changed")));
    }

    private Outcome copy(HostPath from, HostPath dest) {
        if (isFile(dest)
                && !args.force()
                && checksum.filter(sum -> sum.holdsFor(dest, host)).isPresent()) {
            return alreadyThere(dest);
        }
        String sum = host.checksum(from)
                .orElseThrow(() -> new TaskFailure("the host has no file " + from + ". Check the URL."));
        if (checksum.isPresent() && !checksum.get().holdsFor(from, host)) {
            throw new TaskFailure(checksum.get()
                    .mismatch(
                            args.url(),
                            Digests.of(from, checksum.get().algorithm(), host).orElse("")));
        }
        List<Change> changes = host.checksum(dest).equals(Optional.of(sum))
                ? args.options().on(host.resolve(dest), host)
                : replacement(dest, from);
        Result result = base(dest)
                .with("status_code", null)
                .with("src", from.text())
                .with("msg", "OK (" + host.follow(from).size() + " bytes)");
        return settled(dest, changes, withBackup(withSums(result, from, dest), changes));
    }

    private Outcome download(HostPath dest) {
        Places.requireParent(dest, host);
        HostPath parent = args.tmpDest().orElse(dest.parent().orElse(dest));
        HostPath folder = Scripts.workFolder(parent, dest, host);
        HostPath file = folder.resolve("download");
        String call = ShellWords.join(List.of(
                "save",
                folder.text(),
                checksum.map(Checksum::label).orElse(""),
                checksum.map(Checksum::value).orElse("")));
        List<Change> changes = new ArrayList<>();
        changes.add(
                new Change.RunCommand("download " + args.url(), source(Map.of()).command(call), Effect.NONE)
                        .touching(List.of(folder)));
        changes.addAll(replacement(dest, file));
        changes.add(Scripts.finish(folder, dest));
        Result known = base(dest).with("src", file.text()).with("checksum_dest", digest(dest, Digests.Algorithm.SHA1));
        Result unchanged = known.with("changed", false);
        return Outcome.of(changes).reporting(known).then(results -> {
            CommandResult saved = results.get(0);
            Response response = Response.of(saved);
            List<String> sums =
                    saved.stdout().lines().map(line -> line.replace("  -", "")).toList();
            if (saved.exitCode() == WRONG_CHECKSUM && checksum.isPresent() && sums.size() > 2) {
                return unchanged
                        .with("checksum_src", sums.get(0))
                        .failing(checksum.get().mismatch(args.url(), sums.get(2)));
            }
            if (!saved.succeeded()) {
                return failure(unchanged, response);
            }
            Result result = answered(known, response)
                    .with("checksum_src", sums.get(0))
                    .with("md5sum", sums.get(1).isEmpty() ? null : sums.get(1));
            CommandResult last = results.get(results.size() - 1);
            return last.succeeded()
                    ? PathInfo.add(withBackup(result, changes), last.stdout())
                    : result.failing(dest + " is in place, but a later step failed: " + last.explanation());
        });
    }

    private List<Change> replacement(HostPath dest, HostPath from) {
        List<Change> changes = new ArrayList<>();
        if (args.backup()) {
            Backups.of(dest, host).ifPresent(changes::add);
        }
        FileState old = host.stat(dest).kind() == Kind.FILE ? host.stat(dest) : FileState.ABSENT;
        changes.add(new Change.CopyFile(
                dest,
                from,
                args.options().permissions().missingFrom(old, false, host),
                Optional.empty(),
                args.options().liberties(true)));
        changes.addAll(args.options().onNew(dest, host));
        return changes;
    }

    private boolean isFile(HostPath dest) {
        FileState state = host.follow(dest);
        if (state.exists() && state.kind() != Kind.FILE) {
            throw new TaskFailure(dest + " is there, and is not a file. Remove it, or use another path.");
        }
        return state.exists();
    }

    private Source source(Map<String, String> headers) {
        return Source.of(args.url(), args.access(), args.force() ? Map.of("Cache-Control", "no-cache") : headers);
    }

    private Outcome settled(HostPath dest, List<Change> changes, Result result) {
        return Outcome.of(changes).reporting(Places.withAttributes(result, dest, changes, host));
    }

    private Result base(HostPath dest) {
        return Result.OK
                .with("url", args.url().text())
                .with("dest", dest.text())
                .with("elapsed", 0L)
                .with("checksum_src", null)
                .with("checksum_dest", null);
    }

    private Result withSums(Result result, HostPath from, HostPath dest) {
        return result.with("checksum_src", digest(from, Digests.Algorithm.SHA1))
                .with("checksum_dest", digest(dest, Digests.Algorithm.SHA1))
                .with("md5sum", digest(from, Digests.Algorithm.MD5));
    }

    private @Nullable String digest(HostPath path, Digests.Algorithm algorithm) {
        return Digests.of(path, algorithm, host).orElse(null);
    }

    private static Result withBackup(Result result, List<Change> changes) {
        return changes.stream()
                .flatMap(change -> change instanceof Change.BackUp backUp ? Stream.of(backUp.copy()) : Stream.empty())
                .findFirst()
                .map(copy -> result.with("backup_file", copy.text()))
                .orElse(result);
    }

    private static Result answered(Result result, Response response) {
        return result.with("status_code", response.status() == 0 ? null : Long.valueOf(response.status()))
                .with("msg", response.summary());
    }

    private Result failure(HostPath dest, Response response) {
        return failure(Places.withAttributes(base(dest), dest, List.of(), host), response);
    }

    private Result failure(Result result, Response response) {
        Result told = response.refused()
                ? result.with("status_code", (long) response.status()).with("response", response.summary())
                : result;
        return told.failing(
                "Request failed: " + source(Map.of()).unreadable(response).getMessage());
    }
}
