package org.woolyprovision.engine.plan;

import java.util.List;

/**
 * What is about to be read from a host, so that it can share a round trip with an earlier question.
 *
 * @param paths whose state or checksum will be wanted
 * @param files whose content will be wanted
 * @param folders that will be listed
 */
public record Lookahead(List<HostPath> paths, List<HostPath> files, List<HostPath> folders, List<Fact<?>> facts) {

    public static final Lookahead NOTHING = ofPaths(List.of());

    public Lookahead {
        paths = List.copyOf(paths);
        files = List.copyOf(files);
        folders = List.copyOf(folders);
        facts = List.copyOf(facts);
    }

    public static Lookahead ofPaths(List<HostPath> paths) {
        return new Lookahead(paths, List.of(), List.of(), List.of());
    }

    public static Lookahead ofFiles(List<HostPath> files) {
        return new Lookahead(List.of(), files, List.of(), List.of());
    }

    public static Lookahead ofFacts(Fact<?>... facts) {
        return new Lookahead(List.of(), List.of(), List.of(), List.of(facts));
    }
}
