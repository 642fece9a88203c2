package org.woolyprovision.core.transfer;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.woolyprovision.engine.module.Default;
import org.woolyprovision.engine.module.Doc;

/** The arguments that choose what is unpacked, and how. */
record Selection(
        @Doc("The only members to unpack.") @Default("[]") List<String> include,

        @Doc("Patterns of members to leave out.") @Default("[]")
        List<String> exclude,

        @Doc("Options for tar or unzip, such as `--strip-components=1`.") @Default("[]")
        List<String> extraOpts,

        @Doc("Whether to keep a file that is newer than the archive's.") @Default("false")
        boolean keepNewer) {

    /** Options that could write elsewhere, or run a program, would make the plan untrue. */
    private static final Pattern WITH_VALUE =
            Pattern.compile("--(strip|strip-c[a-z]*|transform|xform|exclude|owner|group|mode|warning)");

    private static final Pattern FLAG = Pattern.compile("--(no-)?(wildcards|wildcards-match-slash|anchored|ignore-case"
            + "|same-owner|same-permissions|xattrs|acls|selinux|recursion|overwrite-dir)|--(preserve-permissions"
            + "|numeric-owner|exclude-vcs|exclude-backups|show-stored-names|show-transformed-names|skip-old-files"
            + "|keep-newer-files|keep-directory-symlink|ignore-zeros|delay-directory-restore)|-[pno]");

    /** The archive's content says how it is compressed, and the work folder starts empty. */
    private static final Pattern IDLE =
            Pattern.compile("--(gzip|gunzip|ungzip|bzip2|xz|zstd|overwrite|verbose)|-[zjJvq]+|");

    Selection {
        if (!include.isEmpty() && !exclude.isEmpty()) {
            throw new IllegalArgumentException("give \"include\" or \"exclude\", not both");
        }
        Stream.concat(include.stream(), exclude.stream())
                .filter(name -> name.startsWith("-"))
                .findFirst()
                .ifPresent(name -> {
                    throw new IllegalArgumentException(
                            "the member " + name + " would be read as an option; write [-] for its hyphen");
                });
        forTar(extraOpts);
    }

    private static List<String> forTar(List<String> options) {
        List<String> words = new ArrayList<>();
        for (Iterator<String> rest = options.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            if (WITH_VALUE.matcher(word).matches() && rest.hasNext()) {
                words.add(word + "=" + rest.next());
            } else if (!word.startsWith("-")
                    || IDLE.matcher(word).matches()
                    || FLAG.matcher(word).matches()
                    || (word.contains("=")
                            && WITH_VALUE
                                    .matcher(word.substring(0, word.indexOf('=')))
                                    .matches())) {
                words.add(word);
            } else {
                throw new IllegalArgumentException(
                        "\"" + word + "\" is not supported in \"extra_opts\", since its effect"
                                + " cannot be planned; --strip-components=N, --transform, --exclude, --wildcards and"
                                + " --no-same-owner are, or run tar with \"command\"");
            }
        }
        words.removeIf(IDLE.asMatchPredicate());
        return words;
    }

    /** Listing names as they are stored would hide where they go. */
    List<String> tarWords() {
        return Stream.of(
                        forTar(extraOpts).stream().filter(word -> !word.startsWith("--show-")),
                        exclude.stream().map(pattern -> "--exclude=" + pattern.replaceFirst("/+$", "")),
                        include.stream())
                .flatMap(Function.identity())
                .toList();
    }

    boolean has(String... options) {
        return Stream.of(options).anyMatch(extraOpts::contains);
    }
}
