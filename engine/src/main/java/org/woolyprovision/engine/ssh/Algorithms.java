package org.woolyprovision.engine.ssh;

import com.hierynomus.sshj.key.KeyAlgorithm;
import com.hierynomus.sshj.key.KeyAlgorithms;
import com.hierynomus.sshj.transport.cipher.BlockCiphers;
import com.hierynomus.sshj.transport.cipher.GcmCiphers;
import com.hierynomus.sshj.transport.kex.DHGroups;
import com.hierynomus.sshj.transport.kex.ExtInfoClientFactory;
import com.hierynomus.sshj.transport.mac.Macs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.schmizz.keepalive.KeepAliveProvider;
import net.schmizz.sshj.Config;
import net.schmizz.sshj.ConfigImpl;
import net.schmizz.sshj.common.Factory;
import net.schmizz.sshj.common.KeyType;
import net.schmizz.sshj.common.LoggerFactory;
import net.schmizz.sshj.common.SecurityUtils;
import net.schmizz.sshj.signature.SignatureRSA;
import net.schmizz.sshj.transport.compression.NoneCompression;
import net.schmizz.sshj.transport.kex.Curve25519SHA256;
import net.schmizz.sshj.transport.kex.ECDHNistP;
import net.schmizz.sshj.transport.kex.KeyExchange;
import net.schmizz.sshj.transport.random.JCERandom;
import net.schmizz.sshj.transport.random.SingletonRandomFactory;

/**
 * What we offer a server: nothing with SHA-1, MD5, CBC or DSA, and only what the JDK can do, because loading
 * BouncyCastle takes longer than a login. That leaves out ChaCha20.
 */
final class Algorithms {
    static final List<String> CERTIFICATE_TYPES = Stream.of(
                    KeyType.ED25519_CERT,
                    KeyType.ECDSA256_CERT,
                    KeyType.ECDSA384_CERT,
                    KeyType.ECDSA521_CERT,
                    KeyType.RSA_CERT)
            .map(KeyType::toString)
            .toList();

    private Algorithms() {}

    static Config configuration(Policy policy) {
        SecurityUtils.setRegisterBouncyCastle(false);
        ConfigImpl config = new ConfigImpl();
        config.setVersion("WoolyProvision");
        config.setLoggerFactory(LoggerFactory.DEFAULT);
        config.setRandomFactory(new SingletonRandomFactory(new JCERandom.Factory()));
        config.setKeepAliveProvider(KeepAliveProvider.HEARTBEAT);
        // HostKeyCheck does this, and can fall back on the plain key as OpenSSH does.
        config.setVerifyHostKeyCertificates(false);
        List<Factory.Named<KeyExchange>> exchanges = new ArrayList<>(allowed(
                policy,
                Policy.Use.KEY_EXCHANGE,
                List.of(
                        new Curve25519SHA256.Factory(),
                        new Curve25519SHA256.FactoryLibSsh(),
                        new ECDHNistP.Factory256(),
                        new ECDHNistP.Factory384(),
                        new ECDHNistP.Factory521(),
                        DHGroups.Group16SHA512(),
                        DHGroups.Group14SHA256())));
        exchanges.add(new ExtInfoClientFactory());
        config.setKeyExchangeFactories(exchanges);
        config.setKeyAlgorithms(allowed(policy, Policy.Use.HOST_KEY, List.copyOf(signatures())));
        // CTR goes first: the JDK's GCM is several times slower until, and unless, the optimising compiler reaches it.
        config.setCipherFactories(allowed(
                policy,
                Policy.Use.CIPHER,
                List.of(
                        BlockCiphers.AES128CTR(),
                        BlockCiphers.AES256CTR(),
                        GcmCiphers.AES128GCM(),
                        GcmCiphers.AES256GCM())));
        config.setMACFactories(allowed(
                policy,
                Policy.Use.MAC,
                List.of(Macs.HMACSHA2256Etm(), Macs.HMACSHA2512Etm(), Macs.HMACSHA2256(), Macs.HMACSHA2512())));
        config.setCompressionFactories(List.of(new NoneCompression.Factory()));
        return config;
    }

    /** The ways to sign with a key of this kind. */
    static List<KeyAlgorithm> forUserKey(KeyBlob key, Policy policy) {
        return signatures().stream()
                .filter(factory -> factory.getKeyType().toString().equals(key.type()))
                .filter(factory -> policy.allows(Policy.Use.USER_KEY, factory.getName()))
                .map(KeyAlgorithms.Factory::create)
                .toList();
    }

    private static <T> List<Factory.Named<T>> allowed(Policy policy, Policy.Use use, List<Factory.Named<T>> ours) {
        return policy.select(use, ours, Factory.Named::getName);
    }

    private static List<KeyAlgorithms.Factory> signatures() {
        return List.of(
                KeyAlgorithms.EdDSA25519CertV01(),
                KeyAlgorithms.ECDSASHANistp256CertV01(),
                KeyAlgorithms.ECDSASHANistp384CertV01(),
                KeyAlgorithms.ECDSASHANistp521CertV01(),
                new KeyAlgorithms.Factory(
                        "rsa-sha2-512-cert-v01@openssh.com", new SignatureRSA.FactoryRSASHA512(), KeyType.RSA_CERT),
                new KeyAlgorithms.Factory(
                        "rsa-sha2-256-cert-v01@openssh.com", new SignatureRSA.FactoryRSASHA256(), KeyType.RSA_CERT),
                KeyAlgorithms.EdDSA25519(),
                KeyAlgorithms.ECDSASHANistp256(),
                KeyAlgorithms.ECDSASHANistp384(),
                KeyAlgorithms.ECDSASHANistp521(),
                KeyAlgorithms.RSASHA512(),
                KeyAlgorithms.RSASHA256(),
                KeyAlgorithms.SkSSHEd25519(),
                KeyAlgorithms.SkECDSANistp256());
    }
}
