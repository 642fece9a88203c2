package org.woolyprovision.engine.ssh;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Where and how to log in.
 *
 * @param isJumpHost whether it is only the way to other hosts, whose variables then do not apply to it
 */
public record SshTarget(
        String host,
        int port,
        String user,
        boolean isJumpHost,
        Route route,
        Credentials credentials,
        Trust trust,
        Timing timing) {

    /**
     * What may prove who we are.
     *
     * @param keyFiles private keys, or public keys that pick one from the agent
     * @param named whether the user named those files; the default ones need not exist
     * @param onlyKeyFiles whether the agent's other keys are left out
     * @param methods SSH's names for the ways to log in, in the order in which to try them
     * @param mayAsk whether a person may be asked for what is missing
     */
    public record Credentials(
            List<Path> keyFiles,
            boolean named,
            boolean onlyKeyFiles,
            List<Path> certificates,
            Optional<Path> agent,
            List<String> methods,
            Secrets secrets,
            boolean mayAsk) {}

    /**
     * What a host's variables hold.
     *
     * @param key the text of a private key
     */
    public record Secrets(Optional<String> password, Optional<String> key, Optional<String> passphrase) {
        public static final Secrets NONE = new Secrets(Optional.empty(), Optional.empty(), Optional.empty());

        @Override
        public String toString() {
            return "hidden";
        }
    }

    /**
     * Which host keys to believe.
     *
     * @param userFiles known_hosts files, of which the first gets the keys of new hosts
     * @param command the words of a KnownHostsCommand, or none
     * @param alias the name to look up in place of the host and port
     */
    public record Trust(
            List<Path> userFiles,
            List<Path> systemFiles,
            List<String> command,
            boolean acceptNew,
            boolean hashNames,
            Optional<String> alias,
            Policy policy) {}

    /**
     * How long to wait.
     *
     * @param attempts how often to try a host that does not answer
     * @param aliveInterval the silence after which the host is asked for a sign of life; zero for never
     * @param aliveCount how many such questions may go unanswered
     */
    public record Timing(Duration connect, int attempts, Duration aliveInterval, int aliveCount) {

        /** For each step after the greeting, where a busy host or a slow directory server takes longer. */
        Duration step() {
            return connect.plusSeconds(20);
        }
    }

    /** The host and port, for messages. */
    String address() {
        return host + " port " + port + (route instanceof Route.Jump jump ? " behind " + jump.host().host : "");
    }

    /** For a remedy: where this target's value of an option is set. */
    String setting(String variable, String option) {
        return isJumpHost ? "its " + option + " in ssh_config" : variable;
    }

    /** For a remedy: how to give an option to this target. */
    String setOption(String option, String value) {
        return isJumpHost
                ? "give it \"" + option + " " + value + "\" in ssh_config"
                : "add \"-o " + option + "=" + value + "\" to ansible_ssh_common_args";
    }

    @Override
    public String toString() {
        return user + "@" + address();
    }
}
