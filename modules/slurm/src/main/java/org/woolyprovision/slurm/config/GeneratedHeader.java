package org.woolyprovision.slurm.config;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.slurm.syntax.ConfFile;

/** The comment with which another tool claims a file, and so warns that it will wipe our edits. */
public final class GeneratedHeader {
    private static final Pattern CLAIM = Pattern.compile("(?i)ansible.managed"
            + "|(managed|generated|maintained|deployed|written|controlled) (by|with|via|from) .*"
            + "\\b(ansible|puppet|chef|salt|cfengine|pcluster|parallelcluster|cyclecloud|cmd|terraform|warewulf|xcat)"
            + "|auto(matically)?[- ]?generated|generated automatically"
            + "|do not (edit|modify|change) (this file|by hand|manually|directly)|do not edit\\W*$"
            + "|will be (overwritten|lost)");
    // Bright Cluster Manager, now Base Command Manager, keeps the nodes in such a section below the site's settings.
    private static final Pattern SECTION =
            Pattern.compile("(?i)begin auto-?generated section|section of this file was automatically generated");

    private GeneratedHeader() {}

    /** Below the first setting, only a generated section counts. Slurm's own configurator writes a file once, and makes no such claim. */
    public static Optional<String> of(ConfFile file) {
        Stream<String> header = lines(file)
                .takeWhile(text -> text.isEmpty() || text.startsWith("#"))
                .filter(text -> text.length() < 1000 && !text.contains("configurator"))
                .filter(text -> CLAIM.matcher(text).find());
        Stream<String> sections = lines(file)
                .filter(text -> text.startsWith("#")
                        && text.length() < 1000
                        && SECTION.matcher(text).find());
        return Stream.concat(header, sections)
                .map(text -> text.replaceAll("^[#\\s]+|[#\\s]+$", ""))
                .findFirst();
    }

    private static Stream<String> lines(ConfFile file) {
        return file.statements().stream()
                .map(statement -> statement.line().raw().strip());
    }
}
