package org.woolyprovision.engine.ssh;

import com.hierynomus.sshj.key.KeyAlgorithm;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import net.schmizz.sshj.SSHClient;
import net.schmizz.sshj.Service;
import net.schmizz.sshj.common.KeyType;
import net.schmizz.sshj.common.SSHException;
import net.schmizz.sshj.transport.Transport;
import net.schmizz.sshj.transport.TransportException;
import net.schmizz.sshj.userauth.UserAuthException;
import net.schmizz.sshj.userauth.method.AuthKeyboardInteractive;
import net.schmizz.sshj.userauth.method.AuthMethod;
import net.schmizz.sshj.userauth.method.AuthNone;
import net.schmizz.sshj.userauth.method.AuthPassword;
import net.schmizz.sshj.userauth.method.PasswordResponseProvider;
import net.schmizz.sshj.userauth.password.PasswordFinder;
import net.schmizz.sshj.userauth.password.PasswordUtils;
import org.woolyprovision.engine.transport.UnreachableException;

/** Proves who we are to one server: each key in turn, then the password. */
final class Login {
    private final SSHClient client;
    private final SshTarget target;
    private final KeyRing keys;
    private final List<String> tried = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    Login(SSHClient client, SshTarget target, KeyRing keys) {
        this.client = client;
        this.target = target;
        this.keys = keys;
    }

    void perform() {
        try {
            if (withKeys() || withPassword()) {
                return;
            }
        } catch (SSHException e) {
            if (String.valueOf(e.getMessage()).contains("Too many authentication failures")) {
                notes.add("The server allows no more tries; name the right key, and add \"-o IdentitiesOnly=yes\" to"
                        + " ansible_ssh_common_args.");
            } else {
                throw new UnreachableException(
                        target.address() + " broke off the login as " + target.user() + ": " + e.getMessage()
                                + ". See sshd's log on the host.",
                        e);
            }
        }
        throw new UnreachableException(refusal());
    }

    private boolean withKeys() throws SSHException {
        for (Identity identity : keys.identities()) {
            if (!allowed().isEmpty() && !allowed().contains("publickey")) {
                break;
            }
            Optional<KeyAlgorithm> algorithm = algorithm(identity.offered());
            if (algorithm.isEmpty()) {
                notes.add(identity.name() + " is of type " + identity.offered().type() + ", which is not supported.");
                continue;
            }
            tried.add(identity.name());
            if (attempt(new KeyLogin(identity, algorithm.get()))) {
                return true;
            }
        }
        // Only a refusal tells us which methods the server takes.
        return allowed().isEmpty() && attempt(new AuthNone());
    }

    /** One try by one method, since every wrong password counts towards locking the account. */
    private boolean withPassword() throws SSHException {
        Optional<String> password = target.credentials().password();
        boolean plain = allowed().contains("password");
        if (password.isEmpty() || !(plain || allowed().contains("keyboard-interactive"))) {
            return false;
        }
        tried.add("the password");
        PasswordFinder finder = PasswordUtils.createOneOff(password.get().toCharArray());
        return attempt(
                plain ? new AuthPassword(finder) : new AuthKeyboardInteractive(new PasswordResponseProvider(finder)));
    }

    private boolean attempt(AuthMethod method) throws SSHException {
        Transport transport = client.getTransport();
        try {
            return client.getUserAuth()
                    .authenticate(target.user(), (Service) client.getConnection(), method, transport.getTimeoutMs());
        } catch (UserAuthException e) {
            if (e.getCause() instanceof TransportException || e.getCause() instanceof TimeoutException) {
                throw e;
            }
            notes.add("One try ended with: " + e.getMessage() + ".");
            return false;
        }
    }

    /** Of the algorithms for this kind of key, the first that the server has said it checks. */
    private Optional<KeyAlgorithm> algorithm(KeyBlob key) {
        Transport transport = client.getTransport();
        try {
            List<KeyAlgorithm> ours = transport.getClientKeyAlgorithms(KeyType.fromString(key.type()));
            return ours.stream()
                    .filter(algorithm -> transport
                            .getServerSignatureAlgorithms()
                            .contains(algorithm.newSignature().getSignatureName()))
                    .findFirst()
                    .or(() -> ours.stream().findFirst());
        } catch (TransportException e) {
            return Optional.empty();
        }
    }

    private Collection<String> allowed() {
        return client.getUserAuth().getAllowedMethods();
    }

    private String refusal() {
        List<String> sentences = new ArrayList<>();
        sentences.add(target.address() + " refused the login as " + target.user() + ".");
        sentences.add(tried.isEmpty() ? "There was no key to try." : "Tried: " + String.join(", ", tried) + ".");
        sentences.addAll(keys.obstacles());
        sentences.addAll(notes);
        if (!allowed().isEmpty()) {
            sentences.add("The server takes: " + String.join(", ", allowed()) + ".");
        }
        sentences.add("Check ansible_user (-u) and ansible_ssh_private_key_file (--private-key), or add the key to that"
                + " user's authorized_keys.");
        return String.join(" ", sentences);
    }
}
