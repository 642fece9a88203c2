package org.woolyprovision.slurm.config;

import java.util.Optional;
import java.util.regex.Pattern;
import org.woolyprovision.slurm.syntax.ConfFile;

/** The comment with which another tool claims a file, and so warns that it will wipe our edits. */
public final class GeneratedHeader {
    private static final Pattern CLAIM = Pattern.compile("(?i)ansible.managed"
            + "|(managed|generated|maintained|deployed|written|controlled) (by|with|via|from) .*"
            + "\\b(ansible|puppet|chef|salt|cfengine|pcluster|parallelcluster|cyclecloud|cmd|terraform|warewulf|xcat)"
            + "|auto(matically)?[- ]?generated|generated automatically"
            + "|do not (edit|modify|change) (this file|by hand|manually|directly)|do not edit\\W*$"
            + "|will be (overwritten|lost)");

    private GeneratedHeader() {}

    /** Looks above the first setting. Slurm's own configurator writes a file once, and makes no such claim. */
    public static Optional<String> of(ConfFile file) {
        return file.statements().stream()
                .map(statement -> statement.line().raw().strip())
                .takeWhile(text -> text.isEmpty() || text.startsWith("#"))
                .filter(text -> text.length() < 1000 && !text.contains("configurator"))
                .filter(text -> CLAIM.matcher(text).find())
                .map(text -> text.replaceAll("^[#\\s]+|[#\\s]+$", ""))
                .findFirst();
    }
}
