package org.woolyprovision.engine.ssh;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.Optional;

/** How the bytes get to a host's sshd. */
public sealed interface Route {

    /** A TCP connection, from the given address of this machine if there is one. */
    record Direct(Family family, Optional<String> from) implements Route {}

    /** A channel of the connection to a jump host. */
    record Jump(SshTarget host) implements Route {}

    /**
     * The standard streams of a ProxyCommand.
     *
     * @param origin where it is set, which messages give in place of a text that may hold a secret
     */
    record Command(String text, String origin) implements Route {
        @Override
        public String toString() {
            return origin;
        }
    }

    enum Family {
        ANY,
        IPV4,
        IPV6;

        boolean has(InetAddress address) {
            return this == ANY || (this == IPV4) == (address instanceof Inet4Address);
        }
    }
}
