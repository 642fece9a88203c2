package org.woolyprovision.engine.ssh;

import com.hierynomus.sshj.userauth.certificate.Certificate;
import java.util.Optional;
import java.util.Set;
import net.schmizz.sshj.common.Buffer;
import net.schmizz.sshj.common.KeyType;
import net.schmizz.sshj.common.SSHRuntimeException;

/** Checks a host certificate in everything but whether its authority is trusted. */
final class HostCertificates {
    private static final long HOST_TYPE = 2;
    private static final Set<String> SIGNATURES = Set.of(
            "ssh-ed25519",
            "ecdsa-sha2-nistp256",
            "ecdsa-sha2-nistp384",
            "ecdsa-sha2-nistp521",
            "rsa-sha2-256",
            "rsa-sha2-512");

    private HostCertificates() {}

    static Optional<String> fault(Certificate<?> certificate, String host, Policy policy) {
        if (certificate.getType() != HOST_TYPE) {
            return Optional.of("it is not a host certificate");
        }
        if (!certificate.getCritOptions().isEmpty()) {
            return Optional.of("it has critical options");
        }
        try {
            String signature = new Buffer.PlainBuffer(certificate.getSignature()).readString();
            if (!SIGNATURES.contains(signature) || !policy.allows(Policy.Use.AUTHORITY, signature)) {
                return Optional.of("it is signed with " + signature);
            }
            return Optional.ofNullable(KeyType.CertUtils.verifyHostCertificate(
                    KeyBlob.of(certificate).bytes(), certificate, host));
        } catch (Buffer.BufferException | SSHRuntimeException e) {
            return Optional.of("its signature cannot be read");
        }
    }
}
