package org.woolyprovision.engine.host.change;

import java.time.Instant;
import java.util.Optional;
import org.woolyprovision.engine.host.shell.Identity;
import org.woolyprovision.engine.host.view.AccountLookup;
import org.woolyprovision.engine.host.view.MachineView;
import org.woolyprovision.engine.plan.Account;
import org.woolyprovision.engine.plan.Attributes;
import org.woolyprovision.engine.plan.FileMode;
import org.woolyprovision.engine.plan.FileState;
import org.woolyprovision.engine.plan.FileState.Kind;
import org.woolyprovision.engine.plan.TaskFailure;

/** Attributes with their accounts looked up. An account's number is -1 if a planned command may yet add it. */
record Wanted(Optional<FileMode> mode, Optional<Account> owner, Optional<Account> group) {
    static final Wanted NOTHING = new Wanted(Optional.empty(), Optional.empty(), Optional.empty());

    private static final int SET_USER = 04000;
    private static final int SET_GROUP = 02000;
    private static final int GROUP_EXECUTE = 010;

    /** Leaves out an owner or group that {@code state} has already, since chown would clear its set-id bits. */
    static Wanted of(Attributes attributes, FileState state, MachineView host) {
        Attributes missing = attributes.missingFrom(state);
        Identity self = host.identity();
        return new Wanted(
                attributes.mode().filter(mode -> state.kind() != Kind.LINK),
                missing.owner().map(name -> account("user", self.user(), AccountLookup.user(name), host)),
                missing.group().map(name -> account("group", self.group(), AccountLookup.group(name), host)));
    }

    private static Account account(String noun, Account own, AccountLookup lookup, MachineView host) {
        String name = lookup.key();
        if (own.matches(name)) {
            return own;
        }
        return host.read(lookup).map(AccountLookup.Found::account).orElseGet(() -> {
            if (name.matches("\\d{1,10}")) {
                return new Account(name, Long.parseLong(name));
            }
            if (host.overlay().skippedACommand()) {
                return new Account(name, -1);
            }
            throw new TaskFailure(
                    "the host has no " + noun + " \"" + name + "\"; create it in an earlier task, or correct the name");
        });
    }

    /** What {@code state} is once it has these attributes and this size. */
    FileState appliedTo(FileState state, long size, Instant modified) {
        int bits = state.mode().bits();
        if (!ownership().isEmpty() && state.kind() == Kind.FILE) {
            bits &= (bits & GROUP_EXECUTE) == 0 ? ~SET_USER : ~(SET_USER | SET_GROUP);
        }
        return new FileState(
                state.kind(),
                mode.orElse(new FileMode(bits)),
                owner.orElse(state.owner()),
                group.orElse(state.group()),
                size,
                modified,
                state.linkTarget(),
                state.access(),
                state.inode());
    }

    /** For chown, where "+" marks a number; empty for no change. */
    String ownership() {
        return owner.map(user -> "+" + user.id()).orElse("")
                + group.map(account -> ":+" + account.id()).orElse("");
    }

    /** For chmod, which keeps a folder's set-id bits unless it is given five digits; empty for no change. */
    String exactMode() {
        return mode.map(bits -> "0" + bits).orElse("");
    }
}
