package org.woolyprovision.engine.ssh;

import org.woolyprovision.engine.transport.UnreachableException;

/** A failure before the host has said who it is. Trying again locks no account. */
final class NoAnswer extends UnreachableException {
    private final boolean crowded;

    NoAnswer(String message, Throwable cause) {
        this(message, cause, false);
    }

    NoAnswer(String message, Throwable cause, boolean crowded) {
        super(message, cause);
        this.crowded = crowded;
    }

    static NoAnswer timedOut(SshTarget target, String remarks, Throwable cause) {
        return new NoAnswer(
                "the connection to " + target.address() + " timed out after "
                        + target.timing().connect().toSeconds() + " s" + remarks
                        + ". Check that the host is up and no firewall is in the way, or raise "
                        + target.setting("ansible_timeout", "ConnectTimeout") + ".",
                cause);
    }

    /** Whether a server hung up at once, as sshd does beyond MaxStartups. */
    boolean isCrowded() {
        return crowded;
    }
}
