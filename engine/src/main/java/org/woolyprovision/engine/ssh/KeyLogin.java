package org.woolyprovision.engine.ssh;

import com.hierynomus.sshj.key.KeyAlgorithm;
import java.io.IOException;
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
    private final Identity identity;
    private final KeyAlgorithm algorithm;

    KeyLogin(Identity identity, KeyAlgorithm algorithm) {
        super("publickey");
        this.identity = identity;
        this.algorithm = algorithm;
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
        SSHPacket request = offer(true);
        byte[] signed = new Buffer.PlainBuffer()
                .putString(params.getTransport().getSessionID())
                .putBuffer(request)
                .getCompactData();
        try {
            request.putString(identity.signer().sign(algorithm, signed));
        } catch (IOException | SSHRuntimeException e) {
            throw new UserAuthException("signing failed: " + e.getMessage(), e);
        }
        params.getTransport().write(request);
    }

    private SSHPacket offer(boolean signed) throws UserAuthException {
        return super.buildReq()
                .putBoolean(signed)
                .putString(algorithm.getKeyAlgorithm())
                .putString(identity.offered().bytes());
    }
}
