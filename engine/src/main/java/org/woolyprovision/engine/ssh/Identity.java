package org.woolyprovision.engine.ssh;

import com.hierynomus.sshj.key.KeyAlgorithm;
import com.hierynomus.sshj.userauth.agent.AgentProxy;
import java.io.IOException;
import java.security.PrivateKey;
import java.util.Optional;
import java.util.function.Supplier;
import net.schmizz.sshj.common.Buffer;
import net.schmizz.sshj.signature.Signature;

/**
 * A key or certificate to offer, with its name for messages and the means to sign for it.
 *
 * @param locked whether getting the signer may cost a question, and may fail
 */
record Identity(String name, KeyBlob offered, boolean locked, Supplier<Optional<Signer>> signer) {

    Identity showing(String file, KeyBlob certificate) {
        return new Identity(file, certificate, locked, signer);
    }

    interface Signer {
        /** The signature in SSH's encoding, with the algorithm's name. */
        byte[] sign(KeyAlgorithm algorithm, byte[] data) throws IOException;

        static Signer of(PrivateKey key) {
            return (algorithm, data) -> {
                Signature signature = algorithm.newSignature();
                signature.initSign(key);
                signature.update(data);
                return new Buffer.PlainBuffer()
                        .putString(signature.getSignatureName())
                        .putBytes(signature.encode(signature.sign()))
                        .getCompactData();
            };
        }

        static Signer of(AgentProxy agent, KeyBlob key) {
            return (algorithm, data) -> agent.sign(
                    key.bytes(),
                    data,
                    switch (algorithm.newSignature().getSignatureName()) {
                        case "rsa-sha2-512" -> AgentProxy.SSH_AGENT_RSA_SHA2_512;
                        case "rsa-sha2-256" -> AgentProxy.SSH_AGENT_RSA_SHA2_256;
                        default -> 0;
                    });
        }
    }
}
