package org.woolyprovision.engine.ssh;

import com.hierynomus.sshj.key.KeyAlgorithm;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import net.schmizz.sshj.SSHClient;
import net.schmizz.sshj.Service;
import net.schmizz.sshj.common.SSHException;
import net.schmizz.sshj.transport.TransportException;
import net.schmizz.sshj.userauth.UserAuthException;
import net.schmizz.sshj.userauth.method.AuthKeyboardInteractive;
import net.schmizz.sshj.userauth.method.AuthMethod;
import net.schmizz.sshj.userauth.method.AuthNone;
import net.schmizz.sshj.userauth.method.AuthPassword;
import net.schmizz.sshj.userauth.password.PasswordUtils;
import org.woolyprovision.engine.transport.Prompts;
import org.woolyprovision.engine.transport.UnreachableException;

/** Proves who we are to one server, by the first of our methods that it takes, until it has had enough. */
final class Login {
    /** Time for a person to type or to touch a security key, and as long as sshd waits by default. */
    static final Duration LIMIT = Duration.ofMinutes(2);

    private final SSHClient client;
    private final SshTarget target;
    private final KeyRing keys;
    private final Prompts prompts;
    private final List<String> methods;
    private final List<String> tried = new CopyOnWriteArrayList<>();
    private final List<String> notes = new CopyOnWriteArrayList<>();
    private volatile boolean passwordSpent;

    Login(SSHClient client, SshTarget target, KeyRing keys, Prompts prompts) {
        this.client = client;
        this.target = target;
        this.keys = keys;
        this.prompts = prompts;
        this.methods = new ArrayList<>(target.credentials().methods());
    }

    void perform() {
        try {
            if (withAnyMethod()) {
                return;
            }
        } catch (SSHException e) {
            if (String.valueOf(e.getMessage()).contains("Too many authentication failures")) {
                notes.add("The server allows no more tries; name the right key, and "
                        + target.setOption("IdentitiesOnly", "yes") + ".");
            } else {
                throw new UnreachableException(
                        target.address() + " broke off the login as " + target.user() + ": " + e.getMessage()
                                + ". See sshd's log on the host.",
                        e);
            }
        }
        throw new UnreachableException(refusal());
    }

    /** A server that wants several methods changes its list after each one that worked. */
    private boolean withAnyMethod() throws SSHException {
        while (true) {
            // Only a refusal tells us which methods the server takes, and a key is the cheapest thing to be refused.
            if (allowed().isEmpty() && methods.indexOf("publickey") != 0 && attempt(new AuthNone())) {
                return true;
            }
            Optional<String> method = methods.stream()
                    .filter(name -> allowed().isEmpty() || allowed().contains(name))
                    .findFirst();
            if (method.isEmpty()) {
                return false;
            }
            if (with(method.get())) {
                return true;
            }
        }
    }

    private boolean with(String method) throws SSHException {
        Optional<Identity> identity = method.equals("publickey") ? keys.next() : Optional.empty();
        if (identity.isPresent()) {
            boolean blind = allowed().isEmpty();
            if (withKey(identity.get())) {
                return true;
            }
            if (blind
                    && !allowed().isEmpty()
                    && !allowed().contains(method)
                    && !client.getUserAuth().hadPartialSuccess()) {
                // The server did not look at it, and may want it after another method.
                tried.remove(identity.get().name());
                keys.putBack(identity.get());
            }
            return false;
        }
        methods.remove(method);
        return switch (method) {
            case "password" -> withPassword();
            case "keyboard-interactive" -> withQuestions();
            default -> false;
        };
    }

    /** A passphrase is asked for only once the server has said that the key would do. */
    private boolean withKey(Identity identity) throws SSHException {
        Optional<KeyAlgorithm> algorithm = algorithm(identity.offered());
        if (algorithm.isEmpty()) {
            notes.add(identity.name() + " is of type " + identity.offered().type()
                    + ", which is not supported or not among the PubkeyAcceptedAlgorithms.");
            return false;
        }
        if (identity.locked()) {
            KeyLogin enquiry = new KeyLogin(identity.offered(), algorithm.get(), Optional.empty());
            attempt(enquiry);
            if (!enquiry.wouldDo()) {
                tried.add(identity.name());
                return false;
            }
        }
        Optional<Identity.Signer> signer = identity.signer().get();
        if (signer.isEmpty()) {
            return false;
        }
        tried.add(identity.name());
        return attempt(new KeyLogin(identity.offered(), algorithm.get(), signer));
    }

    private boolean withPassword() throws SSHException {
        Optional<String> password = hasPassword() || asksAPerson() ? answer("Password: ") : Optional.empty();
        return password.isPresent()
                && attempt(new AuthPassword(
                        PasswordUtils.createOneOff(password.get().toCharArray())));
    }

    private boolean withQuestions() throws SSHException {
        return (hasPassword() || asksAPerson()) && attempt(new AuthKeyboardInteractive(new Challenges(this::answer)));
    }

    /** The password is given once and by one method, since every wrong one counts towards locking the account. */
    private Optional<String> answer(String question) {
        if (hasPassword()) {
            passwordSpent = true;
            tried.add("the password");
            return target.credentials().secrets().password();
        }
        if (asksAPerson()) {
            Optional<String> typed = prompts.ask("(" + target.user() + "@" + target.host() + ") " + question);
            typed.ifPresent(unused -> tried.add("what was typed"));
            return typed;
        }
        notes.add(
                "The server also asks \"" + question.replaceAll("\\p{Cc}", " ").strip()
                        + "\", and only a jump host can be given a second factor.");
        return Optional.empty();
    }

    private boolean hasPassword() {
        return !passwordSpent && target.credentials().secrets().password().isPresent();
    }

    /** A jump host asks once for the whole run, where other hosts would ask one by one. */
    private boolean asksAPerson() {
        return target.isJumpHost() && target.credentials().mayAsk() && prompts.areAnswered();
    }

    private boolean attempt(AuthMethod method) throws SSHException {
        Duration limit = asksAPerson() ? LIMIT : target.timing().step();
        try {
            return client.getUserAuth()
                    .authenticate(target.user(), (Service) client.getConnection(), method, (int) limit.toMillis());
        } catch (UserAuthException e) {
            if (e.getCause() instanceof TransportException || e.getCause() instanceof TimeoutException) {
                throw e;
            }
            if (!(method instanceof KeyLogin enquiry && enquiry.wouldDo())) {
                notes.add("One try ended with: " + e.getMessage() + ".");
            }
            return false;
        }
    }

    /** Of the algorithms for this kind of key, the first that the server has said it checks. */
    private Optional<KeyAlgorithm> algorithm(KeyBlob key) {
        List<KeyAlgorithm> ours = Algorithms.forUserKey(key, target.trust().policy());
        return ours.stream()
                .filter(algorithm -> client.getTransport()
                        .getServerSignatureAlgorithms()
                        .contains(algorithm.newSignature().getSignatureName()))
                .findFirst()
                .or(() -> ours.stream().findFirst());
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
        if (client.getUserAuth().hadPartialSuccess()) {
            sentences.add("One of these was accepted, but is not enough.");
        }
        if (!allowed().isEmpty()) {
            sentences.add("The server takes: " + String.join(", ", allowed()) + ".");
        }
        List<String> ours = target.credentials().methods();
        boolean passwordGiven = target.credentials().secrets().password().isPresent();
        if (!ours.contains("publickey") || (passwordGiven && ours.size() < 3)) {
            sentences.add("The ssh options allow only: " + (ours.isEmpty() ? "none" : String.join(", ", ours)) + ".");
        }
        if (allowed().contains("gssapi-with-mic") || allowed().contains("hostbased")) {
            sentences.add("Kerberos and host-based logins are not supported.");
        }
        sentences.add(
                target.isJumpHost()
                        ? "A jump host gets none of the variables and flags of the hosts behind it: check its User and"
                                + " IdentityFile in ssh_config, or run on a terminal to type its password."
                        : "Check ansible_user (-u) and ansible_ssh_private_key_file (--private-key) or ansible_password"
                                + " (-k), or add the key to that user's authorized_keys.");
        return String.join(" ", sentences);
    }
}
