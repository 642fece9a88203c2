package org.woolyprovision.engine.ssh;

import com.hierynomus.sshj.key.KeyAlgorithm;
import java.io.IOException;
import java.util.Optional;
import net.schmizz.sshj.common.Buffer;
import net.schmizz.sshj.common.Message;
import net.schmizz.sshj.common.SSHPacket;
import net.schmizz.sshj.common.SSHRuntimeException;
import net.schmizz.sshj.transport.TransportException;
import net.schmizz.sshj.userauth.UserAuthException;
import net.schmizz.sshj.userauth.method.AbstractAuthMethod;

/**
 * Offers one identity, once. sshj's own methods offer an RSA key twice, which uses up the server's six tries, and ask
 * an agent for SHA-1 when the key has a certificate.
 */
final class KeyLogin extends AbstractAuthMethod {
    private final KeyBlob offered;
    private final KeyAlgorithm algorithm;
    private final Optional<Identity.Signer> signer;
    private volatile boolean wouldDo;

    /** Without a signer, it only asks whether the server would take the key. */
    KeyLogin(KeyBlob offered, KeyAlgorithm algorithm, Optional<Identity.Signer> signer) {
        super("publickey");
        this.offered = offered;
        this.algorithm = algorithm;
        this.signer = signer;
    }

    boolean wouldDo() {
        return wouldDo;
    }

    @Override
    protected SSHPacket buildReq() throws UserAuthException {
        return offer(false);
    }

    @Override
    public void handle(Message message, SSHPacket packet) throws UserAuthException, TransportException {
        if (message != Message.USERAUTH_60) {
            super.handle(message, packet);
            return;
        }
        if (signer.isEmpty()) {
            wouldDo = true;
            throw new UserAuthException("the key is still locked");
        }
        SSHPacket request = offer(true);
        byte[] signed = new Buffer.PlainBuffer()
                .putString(params.getTransport().getSessionID())
                .putBuffer(request)
                .getCompactData();
        try {
            request.putString(signer.get().sign(algorithm, signed));
        } catch (IOException | SSHRuntimeException e) {
            throw new UserAuthException("signing failed: " + e.getMessage(), e);
        }
        params.getTransport().write(request);
    }

    private SSHPacket offer(boolean signed) throws UserAuthException {
        return super.buildReq()
                .putBoolean(signed)
                .putString(algorithm.getKeyAlgorithm())
                .putString(offered.bytes());
    }
}
