package org.woolyprovision.engine.connect;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The keywords of OpenSSH, and of Apple's, Debian's and Red Hat's builds of it, by what we do with them. */
final class SshKeywords {
    static final List<String> STRUCTURE = List.of("Host", "Match", "Include");

    private static final String HONOURED = """
            AddressFamily BatchMode BindAddress CanonicalDomains CanonicalizeFallbackLocal CanonicalizeHostname
            CanonicalizeMaxDots CASignatureAlgorithms CertificateFile Ciphers ConnectionAttempts ConnectTimeout
            GlobalKnownHostsFile HashKnownHosts HostKeyAlgorithms HostKeyAlias HostName IdentitiesOnly IdentityAgent
            IdentityFile IgnoreUnknown KbdInteractiveAuthentication KexAlgorithms KnownHostsCommand MACs
            NoHostAuthenticationForLocalhost PasswordAuthentication Port PreferredAuthentications ProxyCommand
            ProxyJump PubkeyAcceptedAlgorithms PubkeyAuthentication RequiredRSASize ServerAliveCountMax
            ServerAliveInterval StrictHostKeyChecking Tag User UserKnownHostsFile""";

    /** Without these we reach the same host as the same user, and trust no more than ssh would. */
    private static final String PASSED_OVER = """
            AddKeysToAgent AFSTokenPassing AppleMultipath ChannelTimeout Cipher ClearAllForwardings Compression
            CompressionLevel ControlMaster ControlPath ControlPersist DynamicForward EnableEscapeCommandline
            EnableSSHKeysign EscapeChar ExitOnForwardFailure FallBackToRsh FingerprintHash ForkAfterAuthentication
            ForwardAgent ForwardX11 ForwardX11Timeout ForwardX11Trusted GatewayPorts GlobalKnownHostsFile2
            GSSAPIAuthentication GSSAPIClientIdentity GSSAPIDelegateCredentials GSSAPIKexAlgorithms GSSAPIKeyExchange
            GSSAPIRenewalForcesRekey GSSAPIServerIdentity GSSAPITrustDns HostbasedAcceptedAlgorithms
            HostbasedAuthentication HostbasedKeyTypes IPQoS KbdInteractiveDevices KeepAlive KerberosAuthentication
            KerberosTGTPassing LocalCommand LocalForward LogLevel LogVerbose NumberOfPasswordPrompts
            ObscureKeystrokeTiming PermitLocalCommand PermitRemoteOpen Protocol RekeyLimit RemoteForward RequestTTY
            RhostsAuthentication RhostsRSAAuthentication RSAAuthentication SecurityKeyProvider SendEnv SessionType
            SetEnv StdinNull StreamLocalBindMask StreamLocalBindUnlink SyslogFacility TCPKeepAlive Tunnel TunnelDevice
            UpdateHostKeys UseBlacklistedKeys UseKeychain UsePrivilegedPort UserKnownHostsFile2 UseRoaming UseRsh
            VerifyHostKeyDNS VersionAddendum VisualHostKey WarnWeakCrypto XAuthLocation""";

    /** What matters and we lack, with the nearest thing that we have. Each may be {@code no} or {@code none}. */
    static final Map<String, String> LACKING = new TreeMap<>(Map.of(
            "BindInterface", "give the interface's address as BindAddress",
            "CanonicalizePermittedCNAMEs", "give the host's real name as HostName",
            "CheckHostIP", "host keys are checked by name only",
            "PKCS11Provider", "load the token into the agent with ssh-add -s",
            "ProxyUseFdpass", "use a ProxyCommand that relays on its standard input and output",
            "RefuseConnection", "ssh would not connect to this host either",
            "RemoteCommand", "use become or ProxyJump to go on from the login",
            "RevokedHostKeys", "list the keys as @revoked in a known_hosts file"));

    private static final Map<String, String> FORMER_NAMES = Map.of(
            "challengeresponseauthentication", "KbdInteractiveAuthentication",
            "skeyauthentication", "KbdInteractiveAuthentication",
            "tisauthentication", "KbdInteractiveAuthentication",
            "dsaauthentication", "PubkeyAuthentication",
            "identityfile2", "IdentityFile",
            "protocolkeepalives", "ServerAliveInterval",
            "pubkeyacceptedkeytypes", "PubkeyAcceptedAlgorithms",
            "rsaminsize", "RequiredRSASize",
            "setuptimeout", "ServerAliveInterval",
            "smartcarddevice", "PKCS11Provider");

    private static final Map<String, String> SPELLINGS = new HashMap<>(FORMER_NAMES);

    static {
        Stream.of(STRUCTURE, LACKING.keySet(), List.of((HONOURED + " " + PASSED_OVER).split("\\s+")))
                .flatMap(Collection::stream)
                .forEach(keyword -> SPELLINGS.put(keyword.toLowerCase(Locale.ROOT), keyword));
    }

    private SshKeywords() {}

    static String usualSpelling(String written) {
        return SPELLINGS.getOrDefault(written.toLowerCase(Locale.ROOT), written);
    }

    static boolean isKnown(String keyword) {
        return SPELLINGS.containsKey(keyword.toLowerCase(Locale.ROOT));
    }

    static Collection<String> all() {
        return new TreeSet<>(SPELLINGS.values());
    }
}
