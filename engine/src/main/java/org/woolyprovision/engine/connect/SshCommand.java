package org.woolyprovision.engine.connect;

import java.util.List;
import java.util.Optional;
import org.woolyprovision.engine.ssh.SshTarget;

/**
 * What ssh would be told for one host, before it reads any file.
 *
 * @param configFile the value of {@code -F}
 * @param retries how many more times to try a host that does not answer
 */
record SshCommand(
        Setting host, List<Directive> options, Optional<Setting> configFile, SshTarget.Secrets secrets, int retries) {

    /** Options may hold secrets. */
    @Override
    public String toString() {
        return host.value();
    }
}
