package org.woolyprovision.engine.ssh;

import com.hierynomus.sshj.userauth.certificate.Certificate;
import java.io.IOException;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.Base64;
import java.util.Optional;
import net.schmizz.sshj.common.Buffer;
import net.schmizz.sshj.common.SSHRuntimeException;
import org.woolyprovision.engine.text.Sha256;

/** A public key or certificate in SSH's own encoding, by which keys are compared. */
record KeyBlob(String type, String base64) {

    static KeyBlob of(PublicKey key) {
        return decode(new Buffer.PlainBuffer().putPublicKey(key).getCompactData())
                .orElseThrow();
    }

    static Optional<KeyBlob> decode(byte[] bytes) {
        try {
            String type = new Buffer.PlainBuffer(bytes).readString();
            return Optional.of(new KeyBlob(type, Base64.getEncoder().encodeToString(bytes)));
        } catch (Buffer.BufferException e) {
            return Optional.empty();
        }
    }

    /** Reads {@code TYPE BASE64 [COMMENT]}; nothing if that is not what the text is. */
    static Optional<KeyBlob> parse(String text) {
        String[] fields = text.strip().split("\\s+", 3);
        if (fields.length < 2) {
            return Optional.empty();
        }
        try {
            return decode(Base64.getDecoder().decode(fields[1])).filter(key -> key.type.equals(fields[0]));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** Nothing if the file is missing or holds something else. */
    static Optional<KeyBlob> read(Path file) {
        try {
            return parse(String.join("\n", TextFiles.lines(file)));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** The key that this is a certificate for, if it is one. */
    Optional<KeyBlob> certified() {
        try {
            return new Buffer.PlainBuffer(bytes()).readPublicKey() instanceof Certificate<?> certificate
                    ? Optional.of(of(certificate.getKey()))
                    : Optional.empty();
        } catch (Buffer.BufferException | SSHRuntimeException | UnsupportedOperationException e) {
            return Optional.empty();
        }
    }

    byte[] bytes() {
        return Base64.getDecoder().decode(base64);
    }

    /** As {@code ssh-keygen -l} prints it. */
    String fingerprint() {
        return "SHA256:" + Base64.getEncoder().withoutPadding().encodeToString(Sha256.of(bytes()));
    }
}
