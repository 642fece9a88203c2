package org.woolyprovision.engine.ssh;

import com.hierynomus.sshj.userauth.certificate.Certificate;
import java.io.IOException;
import java.nio.file.Path;
import java.security.PublicKey;
import java.security.interfaces.RSAPublicKey;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.schmizz.sshj.transport.verification.HostKeyVerifier;
import org.jspecify.annotations.Nullable;
import org.woolyprovision.engine.shell.ShellWords;
import org.woolyprovision.engine.ssh.KnownHost.Kind;
import org.woolyprovision.engine.transport.UnreachableException;

/** Decides, as OpenSSH does, whether the key that one host shows is its own. */
final class HostKeyCheck implements HostKeyVerifier {
    private static final int DEFAULT_PORT = 22;

    private final KnownHosts knownHosts;
    private final SshTarget target;
    private final String host;
    private final String name;
    private volatile List<KnownHost> entries = List.of();
    /** On another port, OpenSSH falls back on the lines for the bare name, but only to accept a key. */
    private volatile List<KnownHost> portless = List.of();

    private volatile boolean greeted;
    private volatile boolean lookedUp;
    private volatile @Nullable KeyBlob accepted;
    private volatile @Nullable String refusal;

    HostKeyCheck(KnownHosts knownHosts, SshTarget target) {
        this.knownHosts = knownHosts;
        this.target = target;
        this.host = target.trust().alias().orElse(target.host().toLowerCase(Locale.ROOT));
        this.name = target.port() == DEFAULT_PORT || target.trust().alias().isPresent()
                ? host
                : "[" + host + "]:" + target.port();
    }

    /** Not before the host has greeted, since a ProxyCommand may have only just fetched its key. */
    private void lookUp(Optional<KeyBlob> shown) {
        if (!lookedUp || !target.trust().command().isEmpty()) {
            entries = about(name, shown);
            portless = name.equals(host)
                            || first(entries, entry -> entry.kind() == Kind.KEY).isPresent()
                    ? List.of()
                    : about(host, shown);
            lookedUp = true;
        }
    }

    private List<KnownHost> about(String wanted, Optional<KeyBlob> shown) {
        return Stream.concat(
                        knownHosts.about(wanted, target.trust()).stream(),
                        KnownHostsCommand.about(wanted, shown, target.trust().command()).stream())
                .toList();
    }

    /** sshj first asks us once it has read the host's greeting, and has no safe way to tell whether it has. */
    boolean hasGreeted() {
        return greeted;
    }

    /** Why the key was refused, with the remedy. */
    Optional<String> refusal() {
        return Optional.ofNullable(refusal);
    }

    /** Without this, a host with several keys may show one that we have not recorded, which reads as changed. */
    @Override
    public List<String> findExistingAlgorithms(String unusedHost, int unusedPort) {
        greeted = true;
        try {
            if (accepted == null) {
                lookUp(Optional.empty());
            }
        } catch (UnreachableException e) {
            // The look-up fails again when the key is shown, and is reported then.
            return List.of();
        }
        return candidates().stream()
                .flatMap(entry -> switch (entry.kind()) {
                    case KEY -> Stream.of(entry.key().type());
                    case AUTHORITY -> Algorithms.CERTIFICATE_TYPES.stream();
                    case REVOKED -> Stream.<String>empty();
                })
                .distinct()
                .toList();
    }

    @Override
    public boolean verify(String unusedHost, int unusedPort, PublicKey shown) {
        KeyBlob key = KeyBlob.of(shown instanceof Certificate<?> certificate ? certificate.getKey() : shown);
        // Keys are exchanged again during a long upload, by when a certificate may have expired.
        if (key.equals(accepted)) {
            return true;
        }
        Optional<String> problem = problem(shown, key);
        refusal = problem.orElse(null);
        if (problem.isEmpty()) {
            accepted = key;
        }
        return problem.isEmpty();
    }

    private Optional<String> problem(PublicKey shown, KeyBlob key) {
        int leastBits = target.trust().policy().leastRsaBits();
        if ((shown instanceof Certificate<?> certificate ? certificate.getKey() : shown) instanceof RSAPublicKey rsa
                && rsa.getModulus().bitLength() < leastBits) {
            return Optional.of(describe(key) + " has fewer than the " + leastBits
                    + " bits of RequiredRSASize. Give the host a new key.");
        }
        try {
            lookUp(Optional.of(key));
        } catch (UnreachableException e) {
            return Optional.of("" + e.getMessage());
        }
        return verdict(shown, key);
    }

    private Optional<String> verdict(PublicKey shown, KeyBlob key) {
        Optional<KeyBlob> authority = shown instanceof Certificate<?> certificate
                ? KeyBlob.decode(certificate.getSignatureKey())
                : Optional.empty();
        Optional<KnownHost> revoked = first(candidates(), entry -> entry.is(Kind.REVOKED, key))
                .or(() -> authority.flatMap(signer -> first(candidates(), entry -> entry.is(Kind.REVOKED, signer))));
        if (revoked.isPresent()) {
            return Optional.of(describe(key) + " is revoked by " + revoked.get().place()
                    + ". Someone else may hold it: give the host a new key, and record that one.");
        }
        Optional<String> certificateFault = Optional.empty();
        if (shown instanceof Certificate<?> certificate
                && authority
                        .flatMap(signer -> first(candidates(), entry -> entry.is(Kind.AUTHORITY, signer)))
                        .isPresent()) {
            certificateFault =
                    HostCertificates.fault(certificate, host, target.trust().policy());
            if (certificateFault.isEmpty()) {
                return Optional.empty();
            }
        }
        if (first(candidates(), entry -> entry.is(Kind.KEY, key)).isPresent()) {
            return Optional.empty();
        }
        Optional<KnownHost> other = first(entries, entry -> entry.kind() == Kind.KEY);
        if (other.isPresent()) {
            return Optional.of(changed(key, other.get()));
        }
        if (target.trust().acceptNew()) {
            return record(key);
        }
        return Optional.of(certificateFault
                .map(fault -> "the host certificate of " + target.address() + " is not valid: " + fault
                        + ". Sign the host's key again.")
                .orElseGet(() -> unknown(key)));
    }

    private Optional<String> record(KeyBlob key) {
        Path file = userFile();
        try {
            KnownHost entry = knownHosts.add(name, key, file, target.trust().hashNames());
            return entry.key().equals(key) ? Optional.empty() : Optional.of(changed(key, entry));
        } catch (IOException e) {
            return Optional.of(describe(key) + " is new, and cannot be recorded in " + file
                    + ". Make that file writable, or " + target.setOption("UserKnownHostsFile", "FILE") + ".");
        }
    }

    private String unknown(KeyBlob key) {
        return describe(key) + " is not in " + userFile()
                + ". If that fingerprint is right, log in once with ssh to record it, or "
                + target.setOption("StrictHostKeyChecking", "accept-new") + ".";
    }

    private String changed(KeyBlob key, KnownHost recorded) {
        return describe(key) + " has changed: " + recorded.place() + " has "
                + recorded.key().fingerprint()
                + ". Someone may be intercepting the connection. If the host was reinstalled, forget its old key with: "
                + ShellWords.join(List.of("ssh-keygen", "-f", recorded.file().toString(), "-R", name));
    }

    private String describe(KeyBlob key) {
        return "the host key of " + target.address() + " (" + key.type() + " " + key.fingerprint() + ")";
    }

    private Path userFile() {
        return target.trust().userFiles().get(0);
    }

    private List<KnownHost> candidates() {
        return Stream.concat(entries.stream(), portless.stream()).toList();
    }

    private static Optional<KnownHost> first(List<KnownHost> lines, Predicate<KnownHost> wanted) {
        return lines.stream().filter(wanted).findFirst();
    }
}
