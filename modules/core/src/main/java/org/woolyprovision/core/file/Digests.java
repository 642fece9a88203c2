package org.woolyprovision.core.file;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.woolyprovision.engine.plan.Command;
import org.woolyprovision.engine.plan.CommandResult;
import org.woolyprovision.engine.plan.Content;
import org.woolyprovision.engine.plan.Fact;
import org.woolyprovision.engine.plan.HostPath;
import org.woolyprovision.engine.plan.HostView;
import org.woolyprovision.engine.plan.TaskFailure;

/** The checksums that Ansible reports, which are not the one that the engine works with. */
public final class Digests {
    private static final Map<String, String> KNOWN = new ConcurrentHashMap<>();

    public enum Algorithm {
        MD5,
        SHA1,
        SHA224,
        SHA256,
        SHA384,
        SHA512
    }

    private Digests() {}

    /** Worked out once, however many hosts have this content. */
    public static String of(Content content, Algorithm algorithm) {
        return KNOWN.computeIfAbsent(algorithm + content.sha256(), key -> compute(content, algorithm));
    }

    /** For the regular file at {@code path}; the host works it out, unless the file is only planned so far. */
    public static Optional<String> of(HostPath path, Algorithm algorithm, HostView host) {
        return host.checksum(path)
                .flatMap(sha256 -> algorithm == Algorithm.SHA256
                        ? Optional.of(sha256)
                        : host.read(new OnHost(path, algorithm, sha256))
                                .or(() -> host.content(path).map(content -> of(content, algorithm))));
    }

    private static String compute(Content content, Algorithm algorithm) {
        String name = algorithm.name().replace("SHA", "SHA-");
        try (DigestInputStream in = new DigestInputStream(content.open(), MessageDigest.getInstance(name))) {
            in.transferTo(OutputStream.nullOutputStream());
            return HexFormat.of().formatHex(in.getMessageDigest().digest());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (NoSuchAlgorithmException e) {
            throw new TaskFailure("this Java has no " + name + ". Use sha256.", e);
        }
    }

    private record OnHost(HostPath path, Algorithm algorithm, String sha256) implements Fact<Optional<String>> {
        @Override
        public boolean isGlance() {
            return true;
        }

        @Override
        public Command command() {
            return Command.script(
                            Digests.class,
                            "digest.sh",
                            path.text(),
                            algorithm.name().toLowerCase(Locale.ROOT),
                            sha256)
                    .within(Duration.ZERO);
        }

        @Override
        public Optional<String> parse(CommandResult result) {
            return result.succeeded() ? Optional.of(result.stdout().split(" ")[0]) : Optional.empty();
        }
    }
}
