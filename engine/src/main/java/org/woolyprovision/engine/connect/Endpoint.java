package org.woolyprovision.engine.connect;

import java.nio.file.Path;

/** Checked settings for reaching one host. Two hosts with equal endpoints can share a connection. */
public sealed interface Endpoint {

    /** The control machine, with its shells started in {@code folder}. */
    record Local(Path folder) implements Endpoint {
        @Override
        public String toString() {
            return "local";
        }
    }

    /** A host behind SSH. Where it is may be settled only as it is contacted, by a {@code Match exec}. */
    record Ssh(SshCommand command) implements Endpoint {
        @Override
        public String toString() {
            return command.toString();
        }
    }
}
