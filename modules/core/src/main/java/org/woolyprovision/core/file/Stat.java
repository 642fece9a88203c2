package org.woolyprovision.core.file;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.module.Alias;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Access;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;

@Named("stat")
@Doc("Reports what is at a path, as `stat`.")
public final class Stat implements TaskModule<Stat.Args> {
    record Args(
            @Doc("The path on the host.") @Alias({"dest", "name"})
            WrittenPath path,

            @Doc("Whether to report what a link leads to.") @Default("false")
            boolean follow,

            @Doc("Whether to report a file's checksum.") @Default("true")
            boolean getChecksum,

            @Doc("Which checksum.") @Alias({"checksum", "checksum_algo"}) @Default("sha1")
            Digests.Algorithm checksumAlgorithm,

            @Doc("Whether to ask `file` for `mimetype` and `charset`.")
            @Alias({"mime", "mime_type", "mime-type"})
            @Default("true")
            boolean getMime,

            @Doc("Whether to ask `lsattr` for `attributes`.") @Alias({"attr", "attributes"}) @Default("true")
            boolean getAttributes) {}

    @Override
    public Outcome plan(Args args, HostView host) {
        boolean through = args.follow() || args.path().endsInSlash();
        Optional<HostPath> found = args.path()
                .place()
                .map(path -> through ? Places.behind(path, host) : path)
                .filter(path -> host.stat(path).exists());
        return Outcome.of(Result.OK.with(
                "stat", found.map(path -> describe(path, args, host)).orElse(Map.of("exists", false))));
    }

    private static Map<String, @Nullable Object> describe(HostPath path, Args args, HostView host) {
        FileState state = host.stat(path);
        Map<String, @Nullable Object> stat = new LinkedHashMap<>();
        stat.put("exists", true);
        stat.putAll(StatValues.of(args.path().shown(), state));
        stat.put("blocks", state.inode().blocks());
        stat.put("block_size", state.inode().blockSize());
        stat.put("device_type", state.inode().deviceType());
        Set<Access> access = host.follow(path).access();
        stat.put("readable", access.contains(Access.READ));
        stat.put("writeable", access.contains(Access.WRITE));
        stat.put("executable", access.contains(Access.EXECUTE));
        if (state.kind() == Kind.LINK) {
            stat.put("lnk_source", host.resolve(path).text());
            stat.put("lnk_target", state.linkTarget());
        }
        StatValues.name(state.owner()).ifPresent(name -> stat.put("pw_name", name));
        StatValues.name(state.group()).ifPresent(name -> stat.put("gr_name", name));
        if (args.getChecksum() && state.kind() == Kind.FILE && access.contains(Access.READ)) {
            Particulars.lookAhead(args.path().path(), args.getMime(), args.getAttributes(), host);
            Digests.of(path, args.checksumAlgorithm(), host).ifPresent(checksum -> stat.put("checksum", checksum));
        }
        if (args.getMime() || args.getAttributes()) {
            stat.putAll(Particulars.of(args.path().path(), args.getMime(), args.getAttributes(), host));
        }
        return stat;
    }
}
