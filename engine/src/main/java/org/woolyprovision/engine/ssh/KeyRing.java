package org.woolyprovision.engine.ssh;

import com.hierynomus.sshj.userauth.agent.AgentIdentity;
import com.hierynomus.sshj.userauth.agent.AgentProxy;
import com.hierynomus.sshj.userauth.agent.UnixSocketAgentConnection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import net.schmizz.sshj.common.IOUtils;
import net.schmizz.sshj.common.SSHRuntimeException;
import org.jspecify.annotations.Nullable;

/** The identities for one login, from key files and the agent, in the order in which to offer them. */
final class KeyRing implements AutoCloseable {
    private final SshTarget.Credentials credentials;
    private final KeyFiles files;
    private final Map<KeyBlob, Identity> held = new LinkedHashMap<>();
    private final Map<Path, KeyBlob> certificates = new LinkedHashMap<>();
    private final Deque<Identity> waiting = new ArrayDeque<>();
    private final Set<KeyBlob> seen = new HashSet<>();
    /** Locked keys that do not even show their public half. They come last, since each costs a question. */
    private final Deque<KeyFile> sealed = new ArrayDeque<>();

    private final Set<String> obstacles = new LinkedHashSet<>();
    private @Nullable AgentProxy agent;

    KeyRing(SshTarget.Credentials credentials, KeyFiles files) {
        this.credentials = credentials;
        this.files = files;
        credentials.agent().ifPresent(this::listAgent);
        credentials.certificates().forEach(this::readCertificate);
        List<KeyFile> own = new ArrayList<>();
        credentials.secrets().key().map(files::parse).ifPresent(own::add);
        credentials.keyFiles().stream()
                .filter(path -> credentials.named() || Files.exists(path))
                .map(files::read)
                .forEach(own::add);
        // A server allows few tries, so keys that the user named go before a full agent's.
        held.values().forEach(this::addCertificates);
        if (!credentials.named() && !credentials.onlyKeyFiles()) {
            held.values().forEach(this::add);
        }
        own.forEach(this::addFile);
        if (!credentials.onlyKeyFiles()) {
            held.values().forEach(this::add);
        }
    }

    Optional<Identity> next() {
        while (waiting.isEmpty() && !sealed.isEmpty()) {
            addFile(files.unlock(sealed.remove(), credentials));
        }
        return Optional.ofNullable(waiting.poll());
    }

    void putBack(Identity identity) {
        waiting.addFirst(identity);
    }

    /** What could not be used and why, as sentences. */
    List<String> obstacles() {
        List<String> all = new ArrayList<>(obstacles);
        certificates.forEach((file, certificate) -> {
            if (!seen.contains(certificate)) {
                all.add("The certificate " + file + " is for none of the keys; name its key as an IdentityFile.");
            }
        });
        return all;
    }

    private void listAgent(Path socket) {
        try {
            AgentProxy proxy = new AgentProxy(new UnixSocketAgentConnection(socket.toString()));
            agent = proxy;
            for (AgentIdentity entry : proxy.getIdentities()) {
                KeyBlob key = KeyBlob.decode(entry.getKeyBlob()).orElseThrow();
                String name = "agent key " + (entry.getComment().isBlank() ? key.fingerprint() : entry.getComment());
                held.put(key, new Identity(name, key, false, () -> Optional.of(Identity.Signer.of(proxy, key))));
            }
        } catch (IOException | SSHRuntimeException e) {
            obstacles.add("The agent at " + socket + " does not answer; start ssh-agent, or correct SSH_AUTH_SOCK.");
        }
    }

    private void readCertificate(Path file) {
        KeyBlob.read(file)
                .filter(blob -> blob.certified().isPresent())
                .ifPresentOrElse(
                        blob -> certificates.put(file, blob),
                        () -> obstacles.add("The CertificateFile " + file + " is missing, or is no certificate."));
    }

    private void addFile(KeyFile file) {
        Optional<Identity> inAgent = file.publicKey().map(held::get);
        boolean locked = file.locked().isPresent() && inAgent.isEmpty();
        if (locked && file.publicKey().isEmpty()) {
            sealed.add(file);
        } else if (!locked && inAgent.isEmpty() && file.privateKey().isEmpty()) {
            note(file);
        } else {
            Supplier<Optional<Identity.Signer>> signer = file.privateKey().isEmpty() && inAgent.isPresent()
                    ? inAgent.get().signer()
                    : () -> signer(locked ? files.unlock(file, credentials) : file);
            Identity plain = new Identity(file.name(), file.publicKey().orElseThrow(), locked, signer);
            addCertificates(plain);
            file.certificate().ifPresent(certificate -> add(plain.showing(file + "-cert.pub", certificate)));
            add(plain);
        }
    }

    private Optional<Identity.Signer> signer(KeyFile file) {
        if (file.privateKey().isEmpty()) {
            note(file);
        }
        return file.privateKey().map(Identity.Signer::of);
    }

    private void addCertificates(Identity key) {
        certificates.forEach((file, certificate) -> {
            if (certificate.certified().equals(Optional.of(key.offered()))) {
                add(key.showing(file.toString(), certificate));
            }
        });
    }

    private void add(Identity identity) {
        if (seen.add(identity.offered())) {
            waiting.add(identity);
        }
    }

    private void note(KeyFile file) {
        obstacles.add("The key " + file + " " + file.obstacle() + ".");
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(agent);
    }
}
