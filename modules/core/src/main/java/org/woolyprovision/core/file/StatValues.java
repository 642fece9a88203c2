package org.woolyprovision.core.file;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.plan.Account;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.Inode;

/** A path's attributes under the names that {@code stat} and {@code find} give them. */
final class StatValues {
    private static final List<String> BIT_NAMES =
            List.of("xoth", "woth", "roth", "xgrp", "wgrp", "rgrp", "xusr", "wusr", "rusr");

    private StatValues() {}

    static Map<String, @Nullable Object> of(String path, FileState state) {
        Inode inode = state.inode();
        int bits = state.mode().bits();
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put("path", path);
        values.put("mode", state.mode().toString());
        values.put("isdir", state.kind() == Kind.DIRECTORY);
        values.put("ischr", inode.type() == 002);
        values.put("isblk", inode.type() == 006);
        values.put("isreg", state.kind() == Kind.FILE);
        values.put("isfifo", inode.type() == 001);
        values.put("islnk", state.kind() == Kind.LINK);
        values.put("issock", inode.type() == 014);
        values.put("uid", state.owner().id());
        values.put("gid", state.group().id());
        values.put("size", state.size());
        values.put("inode", inode.number());
        values.put("dev", inode.device());
        values.put("nlink", inode.links());
        values.put("atime", seconds(inode.accessed()));
        values.put("mtime", seconds(state.modified()));
        values.put("ctime", seconds(inode.changed()));
        for (int bit = 0; bit < BIT_NAMES.size(); bit++) {
            values.put(BIT_NAMES.get(bit), (bits & (1 << bit)) != 0);
        }
        values.put("isuid", (bits & 04000) != 0);
        values.put("isgid", (bits & 02000) != 0);
        return values;
    }

    /** Empty for a number that the host has no name for. */
    static Optional<String> name(Account account) {
        return Optional.of(account.name()).filter(name -> !name.equals(Long.toString(account.id())));
    }

    private static double seconds(Instant time) {
        return time.getEpochSecond() + time.getNano() * 1e-9;
    }
}
