package org.woolyprovision.engine.connect;

import java.nio.file.Path;
import org.woolyprovision.engine.ssh.SshTarget;

/** Checked settings for reaching one host. Two hosts with equal endpoints can share a connection. */
public sealed interface Endpoint {

    /** The control machine, with its shells started in {@code folder}. */
    record Local(Path folder) implements Endpoint {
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
