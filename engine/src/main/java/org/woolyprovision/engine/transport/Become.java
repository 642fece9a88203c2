package org.woolyprovision.engine.transport;

import java.util.Optional;

/** The user to work as, through sudo. */
public record Become(String user, Optional<String> password) {

    @Override
    public String toString() {
        return user;
    }
}
