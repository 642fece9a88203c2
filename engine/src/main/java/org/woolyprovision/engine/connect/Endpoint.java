package org.woolyprovision.engine.connect;

import org.woolyprovision.engine.ssh.SshTarget;

/** Checked settings for reaching one host. Two hosts with equal endpoints can share a connection. */
public sealed interface Endpoint {

    /** The control machine. */
    record Local() implements Endpoint {
        @Override
        public String toString() {
            return "local";
        }
    }

    record Ssh(SshTarget target) implements Endpoint {
        @Override
        public String toString() {
            return target.toString();
        }
    }
}
