package org.woolyprovision.engine.ssh;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Where and how to log in. */
public record SshTarget(String host, int port, String user, Credentials credentials, Trust trust, Timing timing) {

    /**
     * What may prove who we are.
     *
     * @param keyFiles private keys, or public keys that pick one from the agent
     * @param named whether the user named those files; the default ones need not exist
     * @param onlyKeyFiles whether the agent's other keys are left out
     */
    public record Credentials(
            List<Path> keyFiles, boolean named, boolean onlyKeyFiles, Optional<Path> agent, Optional<String> password) {

        @Override
        public String toString() {
            return "keys " + keyFiles;
        }
    }

    /**
     * Which host keys to believe.
     *
     * @param userFiles known_hosts files, of which the first gets the keys of new hosts
     */
    public record Trust(List<Path> userFiles, List<Path> systemFiles, boolean acceptNew) {}

    /**
     * How long to wait.
     *
     * @param aliveInterval the silence after which the host is asked for a sign of life; zero for never
     * @param aliveCount how many such questions may go unanswered
     */
    public record Timing(Duration connect, Duration aliveInterval, int aliveCount) {

        /** For each step after the greeting, where a busy host or a slow directory server takes longer. */
        Duration step() {
            return connect.plusSeconds(20);
        }
    }

    /** The host and port, for messages. */
    String address() {
        return host + " port " + port;
    }

    @Override
    public String toString() {
        return user + "@" + address();
    }
}
