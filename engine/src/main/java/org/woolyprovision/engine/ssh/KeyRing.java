package org.woolyprovision.engine.ssh;

import com.hierynomus.sshj.userauth.agent.AgentIdentity;
import com.hierynomus.sshj.userauth.agent.AgentProxy;
import com.hierynomus.sshj.userauth.agent.UnixSocketAgentConnection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import net.schmizz.sshj.common.IOUtils;
import net.schmizz.sshj.common.SSHRuntimeException;
import org.jspecify.annotations.Nullable;

/** The identities for one login, from key files and the agent, in the order in which to offer them. */
final class KeyRing implements AutoCloseable {
    private final Map<KeyBlob, Identity> identities = new LinkedHashMap<>();
    private final List<String> obstacles = new ArrayList<>();
    private @Nullable AgentProxy agent;

    KeyRing(SshTarget.Credentials credentials, Function<Path, KeyFile> reader) {
        Map<KeyBlob, Identity> held = new LinkedHashMap<>();
        credentials.agent().ifPresent(socket -> listAgent(socket, held));
        // A server allows few tries, so keys that the user named go before a full agent's.
        if (!credentials.named() && !credentials.onlyKeyFiles()) {
            identities.putAll(held);
        }
        credentials.keyFiles().stream()
                .filter(path -> credentials.named() || Files.exists(path))
                .forEach(path -> add(reader.apply(path), held));
        if (!credentials.onlyKeyFiles()) {
            held.forEach(identities::putIfAbsent);
        }
    }

    Collection<Identity> identities() {
        return identities.values();
    }

    /** What could not be used and why, as sentences. */
    List<String> obstacles() {
        return obstacles;
    }

    private void listAgent(Path socket, Map<KeyBlob, Identity> held) {
        try {
            AgentProxy proxy = new AgentProxy(new UnixSocketAgentConnection(socket.toString()));
            agent = proxy;
            for (AgentIdentity entry : proxy.getIdentities()) {
                KeyBlob key = KeyBlob.decode(entry.getKeyBlob()).orElseThrow();
                String name = "agent key " + (entry.getComment().isBlank() ? key.fingerprint() : entry.getComment());
                held.put(key, new Identity(name, key, Identity.Signer.of(proxy, key)));
            }
        } catch (IOException | SSHRuntimeException e) {
            obstacles.add("The agent at " + socket + " does not answer; start ssh-agent, or correct SSH_AUTH_SOCK.");
        }
    }

    private void add(KeyFile file, Map<KeyBlob, Identity> held) {
        Optional<Identity.Signer> signer = file.privateKey()
                .map(Identity.Signer::of)
                .or(() -> file.publicKey().map(held::get).map(Identity::signer));
        if (signer.isEmpty()) {
            obstacles.add("The key file " + file + " " + file.obstacle() + ".");
            return;
        }
        file.certificate()
                .ifPresent(key -> identities.putIfAbsent(key, new Identity(file + "-cert.pub", key, signer.get())));
        file.publicKey().ifPresent(key -> identities.putIfAbsent(key, new Identity("" + file, key, signer.get())));
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(agent);
    }
}
