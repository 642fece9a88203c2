package org.woolyprovision.slurm.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/**
 * What {@code show.sh} printed on real clusters. Their GPU nodes have a pool of 50000 and are invalid, and comments and
 * reasons imitate fields and a whole record.
 */
public final class Recorded {
    private Recorded() {}

    public static String output(String version) {
        return resource("show-" + version + ".txt");
    }

    public static String slurmConf() {
        return resource("slurm.conf");
    }

    public static LiveCluster cluster(String version) {
        return LiveCluster.parse(output(version));
    }

    private static String resource(String name) {
        try (InputStream data = Recorded.class.getResourceAsStream(name)) {
            return new String(data.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
