package org.woolyprovision.core.file;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.woolyprovision.engine.module.Alias;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;
import org.woolyprovision.engine.module.Named;
import org.woolyprovision.engine.module.TaskModule;
import org.woolyprovision.engine.plan.Account;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Access;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.Outcome;
import org.woolyprovision.engine.plan.Result;
import org.woolyprovision.engine.plan.TaskFailure;

@Named("stat")
@Doc("Reports what is at a path, as `stat`. It has no inode, link count, access time or MIME type.")
public final class Stat implements TaskModule<Stat.Args> {
    private static final List<String> BIT_NAMES =
            List.of("xoth", "woth", "roth", "xgrp", "wgrp", "rgrp", "xusr", "wusr", "rusr");

    record Args(
            @Doc("The path on the host.") @Alias({"dest", "name"})
            HostPath path,

            @Doc("Whether to report what a link leads to.") @Default("false")
            boolean follow,

            @Doc("Whether to report a file's checksum.") @Default("true")
            boolean getChecksum,

            @Doc("Which checksum.") @Alias({"checksum", "checksum_algo"}) @Default("sha1")
            Digests.Algorithm checksumAlgorithm,

            @Doc("Only `false` is supported.") @Alias({"mime", "mime_type", "mime-type"}) @Default("false")
            boolean getMime,

            @Doc("Only `false` is supported.") @Alias({"attr", "attributes"}) @Default("false")
            boolean getAttributes) {
        Args {
            if (getMime || getAttributes) {
                throw new IllegalArgumentException("\"get_mime\" and \"get_attributes\" are supported only as false");
            }
        }
    }

    @Override
    public Outcome plan(Args args, HostView host) {
        HostPath path = args.follow() ? Places.behind(args.path(), host) : args.path();
        FileState state = host.stat(path);
        Map<String, Object> stat = new LinkedHashMap<>();
        stat.put("exists", state.exists());
        if (state.exists()) {
            stat.put("path", args.path().text());
            stat.put("size", state.size());
            stat.put("mtime", state.modified().toEpochMilli() / 1000.0);
            addKind(stat, path, state, host);
            addPermissions(stat, state, host.follow(path).access());
        }
        if (args.getChecksum() && state.kind() == Kind.FILE && state.access().contains(Access.READ)) {
            Digests.of(path, args.checksumAlgorithm(), host).ifPresent(checksum -> stat.put("checksum", checksum));
        }
        return Outcome.of(Result.OK.with("stat", stat));
    }

    private static void addKind(Map<String, Object> stat, HostPath path, FileState state, HostView host) {
        stat.put("isreg", state.kind() == Kind.FILE);
        stat.put("isdir", state.kind() == Kind.DIRECTORY);
        stat.put("islnk", state.kind() == Kind.LINK);
        char special = state.kind() == Kind.OTHER ? host.read(new TypeLetter(path)) : '-';
        stat.put("ischr", special == 'c');
        stat.put("isblk", special == 'b');
        stat.put("isfifo", special == 'p');
        stat.put("issock", special == 's');
        if (state.kind() == Kind.LINK) {
            stat.put("lnk_source", host.resolve(path).text());
            stat.put("lnk_target", state.linkTarget());
        }
    }

    private static void addPermissions(Map<String, Object> stat, FileState state, Set<Access> access) {
        int bits = state.mode().bits();
        stat.put("mode", state.mode().toString());
        for (int bit = 0; bit < BIT_NAMES.size(); bit++) {
            stat.put(BIT_NAMES.get(bit), (bits & (1 << bit)) != 0);
        }
        stat.put("isuid", (bits & 04000) != 0);
        stat.put("isgid", (bits & 02000) != 0);
        stat.put("readable", access.contains(Access.READ));
        stat.put("writeable", access.contains(Access.WRITE));
        stat.put("executable", access.contains(Access.EXECUTE));
        addAccount(stat, "pw_name", "uid", state.owner());
        addAccount(stat, "gr_name", "gid", state.group());
    }

    private static void addAccount(Map<String, Object> stat, String nameKey, String idKey, Account account) {
        if (!account.name().isEmpty() && !account.name().equals(Long.toString(account.id()))) {
            stat.put(nameKey, account.name());
        }
        if (account.id() >= 0) {
            stat.put(idKey, account.id());
        }
    }

    /** The first letter of {@code ls -l}. */
    private record TypeLetter(HostPath path) implements Fact<Character> {
        @Override
        public Command command() {
            return Command.of("stat", "-c", "%A", "--", path.text());
        }

        @Override
        public Character parse(CommandResult result) {
            if (!result.succeeded()) {
                throw new TaskFailure("cannot look at " + path + ": " + result.explanation());
            }
            return result.stdout().charAt(0);
        }
    }
}
