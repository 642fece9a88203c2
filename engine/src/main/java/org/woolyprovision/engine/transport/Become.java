package org.woolyprovision.engine.transport;

import java.util.List;
import java.util.Optional;

/** The user to work as, through sudo. */
public record Become(String user, Optional<String> password, Sudo sudo) {

    /**
     * How sudo is called.
     *
     * @param program its name, with any words that go before the flags
     * @param folder where to call it, if not in the login's folder
     */
    public record Sudo(List<String> program, List<String> flags, Optional<String> folder) {
        public static final Sudo USUAL = new Sudo(List.of("sudo"), List.of("-H", "-S", "-n"), Optional.empty());
    }

    public Become(String user, Optional<String> password) {
        this(user, password, Sudo.USUAL);
    }

    /** The same way to another user. */
    public Become as(String other) {
        return new Become(other, password, sudo);
    }

    @Override
    public String toString() {
        return user;
    }
}
