package org.woolyprovision.wooly.server;

import java.util.Locale;

/** What runs the server's container. Both take the same commands. */
public enum ContainerRuntime {
    /** Docker, unless the host has only Podman. */
    AUTO,
    DOCKER,
    PODMAN;

    public String program() {
        return name().toLowerCase(Locale.ROOT);
    }
}
